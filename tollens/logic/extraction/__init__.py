"""From parsed sentences to symbols and stated implications."""
