"""Prefect flows. They read the graph from DVC."""
