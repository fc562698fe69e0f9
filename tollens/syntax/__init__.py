"""Text clean-up, and parsing with spaCy and benepar."""
