"""Workspaces: making one, its presets, and its DVC graph."""
