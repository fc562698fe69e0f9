"""The Arrow schema of every table, one module for each part of the pipeline."""
