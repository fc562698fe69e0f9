"""Passages that read almost the same and say something else (the paper's §4)."""
