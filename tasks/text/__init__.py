"""Finding paragraphs, sentences and quotations without a parser, and joining sentences into text again."""
