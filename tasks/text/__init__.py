"""Paragraphs, sentences and quotations, found without a parser."""
