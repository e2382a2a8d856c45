"""The meaning check: an entailment model reads the output beside its source."""
