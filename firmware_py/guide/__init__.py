"""A guided first game of Bacteloids: one lesson at a time, against a tutor that waits."""
