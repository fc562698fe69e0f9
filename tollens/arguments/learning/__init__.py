"""The ensemble's networks and their training, on TensorFlow and `ltn`."""

import os

# TensorFlow reads these when it is imported, so they stand before every module here. oneDNN is
# no faster for these networks, and prints a banner that no log level silences.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
