"""A closing list of three or more things, after a word that surely opens it.

Before: A feira vende frutas da região, como manga, caju, goiaba e banana.
After:  A feira vende frutas da região, como: - manga - caju - goiaba - banana
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.pt.clauses import finites, is_run_on, segments
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

_OPENS = phrases(r"""
    (?<=,\s)como, (?<=s\s)como, incluindo, entre el[ea]s(?: estão)?, inclu(?:i|em|iu), são, estão,
    (?:crimes|cidades|estados|municípios|áreas|setores|bairros) de
""")
_LONGEST_ITEM = 7  # tokens
_OF = words("de da do das dos")
_IN_ITEM = _OF | words("à ao")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    for found in reversed(list(_OPENS.finditer(doc.text))):
        opener = doc.char_span(*found.span())
        if opener is None or not finites(doc[: opener.end]) or is_run_on(doc):
            continue
        if (items := _items(doc, opener.end)) and not has_word(doc[: opener.start], ["tanto", "tão", "assim", "bem"]):
            yield Edit((piece(doc[: opener.end]), *map(piece, items)), form="list")
            return


def _items(doc: Doc, start: int) -> list[Span] | None:
    parts = segments(doc, start)
    if len(parts) < 2 or parts[0].start != start or any(doc[part.end].text != "," for part in parts[:-1]):
        return None
    joints = [token for token in doc[start:] if token.lower_ in ("e", "ou")]
    if len(joints) != 1 or joints[0].lower_ != "e" or not parts[-1].start < joints[0].i < parts[-1].end - 1:
        return None
    items = [*parts[:-1], doc[parts[-1].start : joints[0].i], doc[joints[0].i + 1 : parts[-1].end]]
    if len({item[0].text[0].isupper() for item in items}) > 1 or not all(map(_is_thing, items)):
        return None
    if _may_share_head(items):
        return None
    # What ends a longer last item may be meant for all of them.
    return items if len(items[-1]) <= max(map(len, items[:-1])) + items[-1][-1].is_title else None


def _may_share_head(items: list[Span]) -> bool:
    """In "venda de carros, motos e barcos", the last items may hang on "venda de"."""
    last = next((item for item in reversed(items) if has_word(item, _OF) or item[0].pos_ == "DET"), items[-1])
    is_fixed = (last[-1].ent_type_ in ("PER", "LOC") and last[0].is_title) or last.text == "lavagem de dinheiro"
    return last.start != items[-1].start and has_word(last, _OF) and not is_fixed


def _is_thing(item: Span) -> bool:
    is_plain = all(
        t.pos_ not in ("VERB", "AUX", "SCONJ", "ADV") and (t.pos_ != "ADP" or t.lower_ in _IN_ITEM) for t in item
    )
    return is_plain and len(item) <= _LONGEST_ITEM and item[0].pos_ != "ADP"
