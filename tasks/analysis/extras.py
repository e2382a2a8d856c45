"""Telling an article's statements from its bylines, credits and pointers. In doubt, a sentence is a statement."""

from collections import Counter
from collections.abc import Sequence

from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.text.sentences import SourceSentence

# In words. A longer line has probably run into the next sentence, as in an export that has lost its line ends.
_LONGEST_POINTER, _LONGEST_LINE = 12, 22


def statements(sentences: Sequence[SourceSentence], language: Language) -> list[SourceSentence]:
    extras, paragraph_sizes = language.extras, Counter(sentence.paragraph for sentence in sentences)

    def is_extra(sentence: SourceSentence) -> bool:
        passage, text = sentence.passage, sentence.passage.text
        if passage.words > _LONGEST_LINE or any(end > passage.origins[-1] + 1 for _, end in passage.quotations):
            return False
        is_teaser = paragraph_sizes[sentence.paragraph] == 1 and extras.teaser.match(text)
        is_pointer = passage.words <= _LONGEST_POINTER and extras.pointer.match(text) and not passage.opens_quoted
        return bool(is_teaser or is_pointer or extras.credit.fullmatch(text))

    return [sentence for sentence in sentences if not is_extra(sentence)] or list(sentences)
