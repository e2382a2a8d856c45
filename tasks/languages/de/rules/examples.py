"""A closing list of examples after "darunter".

Before: Die Feuerwehr rettete zehn Menschen, darunter zwei Kinder und ein Polizist.
After:  Die Feuerwehr rettete zehn Menschen. Darunter waren zwei Kinder und ein Polizist.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import feature, has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import closing_phrases
from plainpress.tasks.languages.de.verbs import is_verb


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for opener, rest in closing_phrases(sentence, "darunter"):
        group = next((token for token in reversed(sentence.doc[: opener.i]) if token.tag_ in ("NN", "NE")), None)
        if group is None or feature(group, "Number") != "Plur":
            continue  # after one thing, "darunter" reads as "beneath it"
        noun = next((token for token in rest if token.tag_ in ("NN", "NE")), None)
        is_list = has_word(rest, ("und", "sowie")) and not any(map(is_verb, rest)) and not has_word(rest, ("zwischen",))
        is_nominative = not has_word(rest, ("den", "dem", "einen", "einem", "einer")) and rest[0].tag_ != "APPR"
        if noun is not None and is_list and is_nominative and feature(noun, "Case") != "Dat":
            verb = "waren" if feature(sentence.root, "Tense") == "Past" else "sind"
            yield Edit((piece(sentence.doc[: opener.i]), piece(opener, verb, rest)), refers_back=True)
