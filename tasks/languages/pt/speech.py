"""What the rules that set a statement apart have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, has_word, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.languages.pt.clauses import finites, names_subject
from plainpress.tasks.languages.pt.cues import CUES
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_WRITERS_OWN = words("eu me mim meu minha meus minhas nós nosso nossa nossos nossas")
_NEEDS_NO_SUBJECT = phrases(r"""
    há, houve, havia, haverá, haveria, exist\w+, falta(?:m|vam?|ram)?, faltou, cabe, trata-se,
    (?:é|era|será|foi|seria) (?:\w+ )?(?:preciso|possível|necessário|importante|cedo|difícil|comum|fundamental),
    (?:são|foram|serão) \w+[ai]d[oa]s (?:\d\S*|mais de|cerca de), (?:são|foram) \d\S*
""")


def says(token: Token) -> bool:
    """Whether it is a verb of saying, and not the noun in "a conta" or the verb in "conta com"."""
    if not CUES.asserting.fullmatch(token.text) or not token.is_lower or not 0 < token.i < len(token.doc) - 1:
        return False
    return token.nbor(-1).pos_ not in ("DET", "ADP") and token.nbor(-1).lower_ != "se" and token.nbor().lower_ != "com"


def unquoted(sentence: ParsedSentence, span: Span) -> list[Token]:
    return [token for token in span if not sentence.quotation_at(token)]


def has_one_voice(sentence: ParsedSentence, said: Span) -> bool:
    """Whether no second source speaks in it, nor the writer, whose "nós" would become the speaker's."""
    own = unquoted(sentence, said)
    is_writer = has_word(own, _WRITERS_OWN) or any(t.lower_.endswith("mos") and feature(t, "Person") for t in own)
    return not is_writer and not CUES.sourcing.search(" ".join(["…", *(token.text for token in own)]))


def stands_alone(sentence: ParsedSentence, said: Span) -> bool:
    """Whether it says whom it is about. After a colon, an unspoken subject could be anybody."""
    verb = next(iter(finites(said)), None)
    is_framed = verb is not None and said[0].pos_ in ("ADP", "SCONJ", "ADV")
    if verb is not None and is_framed and has_word(said.doc[said.start : verb.i], ["que", "quando"]):
        said = said.doc[next_pause(said.doc, verb.i) + 1 : said.end]  # the main clause
        verb = next(iter(finites(said)), None)
    if verb is None or feature(verb, "Mood") == "Sub":
        return False
    is_own_words = sentence.quotation_at(verb) is not None and feature(verb, "Person") == "1"
    head = verb.head if verb.dep_ in ("aux:pass", "cop") else verb
    is_inverted = any(child.dep_ == "nsubj:pass" and child.i > verb.i for child in head.children)
    return (
        is_own_words
        or is_inverted
        or names_subject(said, verb)
        or bool(_NEEDS_NO_SUBJECT.match(said.doc[verb.i :].text))
    )
