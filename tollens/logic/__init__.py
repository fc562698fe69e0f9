"""Symbols, implications, closure, verbalization and negatives."""
