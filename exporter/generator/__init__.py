"""Making a generator: building, importing and training a checkpoint, and exporting it as a bundle."""
