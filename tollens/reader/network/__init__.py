"""The transformer itself: its input, its forward pass, its loss and its folder."""
