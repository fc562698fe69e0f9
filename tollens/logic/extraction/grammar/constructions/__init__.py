"""One module for each way in which English states a rule."""
