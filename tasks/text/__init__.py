"""Paragraphs, sentences and quotations, found without a parser, and typing sentences out again."""
