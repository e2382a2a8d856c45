"""An article is segmented once and a sentence is parsed once, and the parse stays usable."""

from collections import Counter

import plainpress
from plainpress.tasks.analysis import parsing
from plainpress.tasks.languages import get_language
from plainpress.tasks.text.passage import Passage


def passages(*texts):
    return [Passage.cut_from(text, (0, len(text))) for text in texts]


def test_the_rules_the_guard_and_the_checks_share_their_parses(monkeypatch):
    parsed, parse = Counter(), parsing.Parser._parse
    monkeypatch.setattr(parsing.Parser, "_parse", lambda parser, texts: parsed.update(texts) or parse(parser, texts))
    text = "The bridge, which carries about 12,000 cars every working day, was closed in March."
    assert [len(result.sentences) for result in plainpress.stream([text, text], plainpress.Settings(task="split"))] == [
        2,
        2,
    ]
    assert parsed[text] == 1
    assert set(parsed.values()) == {1}


def test_a_parse_outlives_a_pipeline_that_has_met_too_many_words(monkeypatch):
    english = get_language("en")
    [earlier] = parsing.Parser(english).parse(passages("The zorblax opened the quuxgate."))
    monkeypatch.setattr(parsing, "_MOST_KNOWN_WORDS", len(earlier.doc.vocab) - 1)
    [later] = parsing.Parser(english).parse(passages("The nurse opened the door."))
    assert "zorblax" not in later.doc.vocab.strings
    assert next((token.text, token.dep_) for token in earlier.root.children) == ("zorblax", "nsubj")
