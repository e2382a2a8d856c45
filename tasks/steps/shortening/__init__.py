"""Leaving things out: asides inside a sentence, and whole sentences."""
