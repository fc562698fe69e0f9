"""From the members' probabilities to one labelling, and its scores."""
