"""A speech tag that must stay last, as the speech may have begun in an earlier sentence. `closing_tag` comes first.

Before: "Wir haben bis zur letzten Minute um den Sieg gekämpft", sagte die Trainerin am Abend.
After:  "Wir haben bis zur letzten Minute um den Sieg gekämpft". Das sagte die Trainerin am Abend.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import end_of
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.speech import is_unmarked_speech, speaker_at
from plainpress.tasks.languages.de.verbs import is_finite, is_verb
from plainpress.tasks.languages.word_lists import words

_TAKE_DAS = words("""
    sagt sagte erklärt erklärte betont betonte schreibt schrieb berichtet berichtete teilte erzählt erzählte
    meint meinte
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, quotation = sentence.doc, sentence.quotation_at(sentence.doc[0])
    if quotation is not None:
        comma = next((token for token in doc if not sentence.quotation_at(token)), doc[-1])
    else:
        comma = next((token for token in reversed(doc) if token.text == ","), doc[0])
        if not is_unmarked_speech(sentence, doc[: comma.i]) or not any(map(is_finite, doc[: comma.i])):
            return
    tag = doc[comma.i + 1 : end_of(doc)]
    if comma.text != "," or len(tag) < 3 or tag[0].text not in _TAKE_DAS or speaker_at(tag[1], tag.end) is None:
        return
    has_object = any(token.dep_ == "oa" and token.tag_ == "NN" for token in tag)
    if not has_object and not any(is_verb(token) or sentence.quotation_at(token) for token in tag[1:]):
        yield Edit((piece(doc[: comma.i]), piece("das", tag)), refers_back=True)
