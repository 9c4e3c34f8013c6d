"""A table on a screen: dealt hands and bots over the simulated board."""
