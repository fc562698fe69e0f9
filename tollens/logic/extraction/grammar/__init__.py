"""The `grammar` extractor. Start at `reading.py`; docs/extraction.md has a map of the rest."""
