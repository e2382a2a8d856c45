"""A speech tag after a quotation. `closing_tag` comes first, but cannot serve a quotation of several sentences.

Before: "Wir haben bis zur letzten Minute um den Sieg gekämpft", sagte die Trainerin am Abend.
After:  "Wir haben bis zur letzten Minute um den Sieg gekämpft". Das sagte die Trainerin am Abend.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import end_of
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.speech import speaker_at
from plainpress.tasks.languages.de.verbs import is_verb
from plainpress.tasks.languages.word_lists import words

_TAKE_DAS = words(
    "sagt sagte erklärt erklärte betont betonte schreibt schrieb berichtet berichtete teilte erzählt meint"
)


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, quotation = sentence.doc, sentence.quotation_at(sentence.doc[0])
    if quotation is None:
        return
    comma = next((token for token in doc if not sentence.quotation_at(token)), doc[-1])
    tag = doc[comma.i + 1 : end_of(doc)]
    if comma.text != "," or len(tag) < 3 or tag[0].text not in _TAKE_DAS or speaker_at(tag[1], tag.end) is None:
        return
    has_object = any(token.dep_ == "oa" and token.tag_ == "NN" for token in tag)
    if not has_object and not any(is_verb(token) or sentence.quotation_at(token) for token in tag[1:]):
        yield Edit((piece(doc[: comma.i]), piece("das", tag)), refers_back=True)
