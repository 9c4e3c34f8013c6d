"""The daemon: sensing, gestures, lights, the match store, the page and the command line."""
