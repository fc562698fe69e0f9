"""File formats in, tables out; downloads."""
