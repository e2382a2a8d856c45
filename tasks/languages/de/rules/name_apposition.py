"""A job title between commas, or at the end, after a name that does not open the sentence.

Before: Den Preis bekam am Montag Anna Berg, Leiterin des städtischen Museums.
After:  Den Preis bekam am Montag Anna Berg. Anna Berg ist Leiterin des städtischen Museums.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import end_of, has_word, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.mentions import NO_LONGER, is_office
from plainpress.tasks.languages.de.verbs import is_finite, is_verb


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    for name in doc.ents:
        if name.label_ != "PER" or len(name) < 2 or name.start < 2 or name.end > len(doc) - 5:
            continue
        closes = next_pause(doc, name.end + 1)
        aside, rest = doc[name.end + 1 : closes], doc[closes + 1 : end_of(doc)]
        if doc[name.end].text != "," or len(aside) < 3 or any(map(is_verb, aside)) or NO_LONGER.search(doc.text):
            continue
        is_title = is_office(aside[0]) and aside[1].tag_ in ("ART", "APPR", "APPRART")
        is_listed = has_word(rest[:1], ("und", "sowie")) or name[0].nbor(-1).text in (",", "und", "sowie")
        # The comma after the aside goes with it, so no other clause or name may need it.
        needs_comma = bool(rest) and (rest[0].tag_ in ("KOUS", "KOUI", "PRELS", "NE") or any(map(is_finite, rest[1:])))
        if is_title and not is_listed and not needs_comma and all(word.tag_ == "NE" for word in name):
            yield Edit((piece(doc[: name.end], rest), piece(name, "ist", aside)))
