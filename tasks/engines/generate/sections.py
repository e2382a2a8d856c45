"""An article as a model's input: in one piece, or cut into sections that fit."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from tokenizers import Tokenizer

from plainpress.tasks.text.sentences import SourceSentence


class Section(NamedTuple):
    pieces: list[int]
    sentences: range  # the numbers of those that it holds, whole or in part


def running_text(sentences: Sequence[SourceSentence]) -> str:
    """The model's input, in training and at inference: one line, because its tokenizer has no newline token."""
    return " ".join(sentence.passage.text for sentence in sentences)


def sections(
    sentences: Sequence[SourceSentence], tokenizer: Tokenizer, room: int, usual: int | None = None
) -> list[Section]:
    """All of the text's pieces, in sections of like length. A cut is between paragraphs, or else sentences or words.

    A section has at most `room` pieces, and more than `usual` only to keep a sentence whole.
    """
    encoding, aim = tokenizer.encode(running_text(sentences)), min(room, usual or room)
    pieces: list[int] = encoding.ids
    ends = [end for _, end in encoding.offsets]
    offsets = accumulate(len(sentence.passage.text) + 1 for sentence in sentences[:-1])
    of_sentences = [bisect_right(ends, offset - 1) for offset in offsets]
    of_paragraphs = [
        at
        for at, (one, other) in zip(of_sentences, pairwise(sentences), strict=True)
        if one.paragraph != other.paragraph
    ]
    of_words = [at for at, (one, other) in enumerate(pairwise(encoding.word_ids), 1) if one != other]
    choices = ((of_paragraphs, aim), (of_sentences, aim), ([*of_sentences, len(pieces)], room), (of_words, room))
    cuts = [0]
    while (left := len(pieces) - cuts[-1]) > aim:
        start = cuts[-1]
        even = start + left // -(-left // aim)
        in_reach = (
            places[bisect_right(places, start + aim // 4) : bisect_right(places, start + most)]
            for places, most in choices
        )
        cuts.append(min(next(filter(None, in_reach), [even]), key=lambda at: abs(at - even)))
    return [
        Section(pieces[start:end], range(bisect_right(of_sentences, start), bisect_left(of_sentences, end) + 1))
        for start, end in pairwise([*cuts, len(pieces)])
        if start < end
    ]
