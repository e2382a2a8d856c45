"""A long title before the name that opens the sentence.

Before: Leeds City Council leader Tom Hale opened the show on Friday.
After:  Tom Hale is the Leeds City Council leader. Tom Hale opened the show on Friday.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Word, piece
from plainpress.tasks.languages.en import relatives
from plainpress.tasks.languages.shared.clauses import main_clause
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span

# Offices that one person holds, and those of which there may be several.
_SOLE = words("""
    president chairman chairwoman secretary leader governor coach boss chief captain chancellor mayor
    commissioner frontman editor
""")
_SOLE_PAIRS = phrases("""
    chief executive, (?:managing|finance) director, chief economist,
    (?:prime|finance|foreign|defence|interior) minister
""")
_SHARED = words("""
    analyst economist strategist spokesman spokeswoman correspondent researcher striker midfielder defender winger
    goalkeeper keeper mp lawyer professor minister
""")
_FIRMS = words("""
    firm company group giant maker carmaker airline carrier bank retailer operator producer manufacturer chain
    conglomerate brewer insurer broadcaster charity
""")
_CLOSED = phrases(r"collapse[sd]?, closed down, defunct, bankrupt\w*, bust, liquidat\w+, merged, renamed")
_UNSURE = words("""
    new former ex late then and vice deputy assistant fellow under executive outgoing rival parent sister
""")
_PLAIN = words("shadow senior chief")  # their capital only opens the sentence
_LEAST_WORDS = 3


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, main = sentence.doc, main_clause(sentence)
    if main is None or main.subject is None or main.subject.i >= main.finite.i:
        return
    end = main.finite.i - (main.finite.nbor(-1).lower_ == "also")
    name = _firm(doc[:end]) or _person(doc[:end])
    if name is None or main.subject.i >= end:
        return
    if name[-1].ent_type_ == "PERSON" and has_word(doc[end:], ("they", "their", "them")):
        return  # it may mean the club or firm in the title
    title = doc[: name.start]
    if sum(bool(token.whitespace_) for token in title) < _LEAST_WORDS:
        return
    is_nouns = all(token.pos_ in ("NOUN", "PROPN", "ADJ") or token.tag_ in ("POS", "HYPH") for token in title[1:])
    if not is_nouns or (title[0].pos_ not in ("NOUN", "PROPN", "ADJ") and title[0].lower_ != "the"):
        return
    # In "Liberal Democrat leader", the first word would lose a capital that it needs.
    is_known = title[0].pos_ == "PROPN" or title[0].ent_type_ or title[0].lower_ in _PLAIN | {"the"}
    is_kind = title[-1].lower_ in _FIRMS and title[0].tag_ in ("NN", "JJ") and title[1].is_lower
    if not (is_known or is_kind) or any(token.ent_type_ in ("DATE", "TIME") for token in title):
        return
    if (article := _article(title)) is not None:
        first = Word(title[0].lower_, title[0]) if title[0].lower_ in _PLAIN else title[0]
        yield Edit((piece(name, "is", article, first, title[1:]), piece(doc[name.start :])))


def _person(subject: Span) -> Span | None:
    if len(subject) < 3 or relatives.NO_LONGER.search(subject.doc.text) or subject[-3].lower_ in _FIRMS:
        return None
    name = subject[-2:]
    is_name = name[-1].ent_type_ == "PERSON" and all(token.pos_ == "PROPN" and token.is_alpha for token in name)
    return name if is_name else None


def _firm(subject: Span) -> Span | None:
    """The name in "Swiss cement firm Acme"."""
    kind = next((token for token in reversed(subject) if token.text in _FIRMS), None)
    if kind is None or _CLOSED.search(subject.doc.text):
        return None
    name = subject.doc[kind.i + 1 : subject.end]
    is_name = 0 < len(name) <= 3 and all(token.text[0].isupper() for token in name)
    return name if is_name and name[-1].tag_ == "NNP" else None


def _article(title: Span) -> str | None:
    is_sole_pair = _SOLE_PAIRS.fullmatch(title[-2:].text)
    if has_word(title[:-2] if is_sole_pair else title, _UNSURE) or title[0].lower_.startswith("ex-"):
        return None
    is_sole = is_sole_pair or title[-1].lower_ in _SOLE
    if not is_sole and title[-1].lower_ not in _SHARED | _FIRMS:
        return None
    if title[0].lower_ == "the" or any(token.tag_ == "POS" for token in title):
        return ""
    if any(token.tag_ == "JJS" for token in title):
        return None
    if is_sole:
        return "the"
    first = title[0].text
    if first in ("US", "UK") or first.startswith("Europe"):
        return "a"
    if first[:2].isupper() or not first.isalpha() or first.lower().startswith(("u", "eu", "ho", "one")):
        return None  # the spelling does not show whether it takes "a" or "an"
    return "an" if first[0].lower() in "aeio" else "a"
