"""Checks that compare words, names, numbers and quotations, and need no model of meaning."""
