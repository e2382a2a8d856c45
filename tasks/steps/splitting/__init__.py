"""Splitting one sentence into several."""
