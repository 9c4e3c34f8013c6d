"""Game scripts and table scripts."""
