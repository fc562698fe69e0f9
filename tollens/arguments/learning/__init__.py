"""The ensemble's networks and their training, on TensorFlow and `ltn`."""
