"""What the networks see of a text: word vectors, an encoder's view, and the sentences to label."""
