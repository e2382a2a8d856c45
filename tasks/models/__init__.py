"""Finding, verifying and running trained models. `splitter/` holds the shipped weights."""
