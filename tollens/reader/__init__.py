"""The transformer that answers questions."""
