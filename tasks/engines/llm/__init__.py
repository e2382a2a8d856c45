"""The `llm` engine: a language model drafts, the checks and a judge find faults, and the model repairs them."""
