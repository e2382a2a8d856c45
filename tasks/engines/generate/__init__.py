"""The `generate` engine: a Longformer-mBART on ONNX Runtime, behind the fact checks."""
