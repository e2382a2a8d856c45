"""An article as a model's input: in one piece, or cut into sections that fit."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from tokenizers import Tokenizer

from plainpress.tasks.text.sentences import SourceSentence


def running_text(sentences: Sequence[SourceSentence]) -> str:
    """The model's input, in training and at inference: one line, because its tokenizer has no newline token."""
    return " ".join(sentence.passage.text for sentence in sentences)


def sections(sentences: Sequence[SourceSentence], tokenizer: Tokenizer, room: int) -> list[list[int]]:
    """All of the text's pieces, in sections of like length. A cut is between paragraphs, or else sentences or words."""
    text = running_text(sentences)
    encoding = tokenizer.encode(text)
    pieces: list[int] = encoding.ids
    if len(pieces) <= room:
        return [pieces]
    ends = [end for _, end in encoding.offsets]
    offsets = accumulate(len(sentence.passage.text) + 1 for sentence in sentences[:-1])
    of_sentences = [bisect_right(ends, offset - 1) for offset in offsets]
    of_paragraphs = [
        at
        for at, (one, other) in zip(of_sentences, pairwise(sentences), strict=True)
        if one.paragraph != other.paragraph
    ]
    of_words = [at for at, (one, other) in enumerate(pairwise(encoding.word_ids), 1) if one != other]
    cuts = [0]
    while (left := len(pieces) - cuts[-1]) > room:
        start = cuts[-1]
        even = start + left // -(-left // room)
        in_reach = (
            places[bisect_right(places, start + room // 4) : bisect_right(places, start + room)]
            for places in (of_paragraphs, of_sentences, of_words)
        )
        cuts.append(min(next(filter(None, in_reach), [even]), key=lambda at: abs(at - even)))
    return [pieces[start:end] for start, end in pairwise([*cuts, len(pieces)])]
