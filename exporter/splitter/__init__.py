"""Training the sentence splitter and exporting it to ONNX."""
