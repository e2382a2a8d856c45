"""Training pairs built by rule from running text, for a language that has few of its own."""

from collections.abc import Iterable, Iterator

from plainpress.exporter.parallel import Row
from plainpress.exporter.splitter.examples import Pair
from plainpress.tasks.languages import get_language
from plainpress.tasks.parsing import parse
from plainpress.tasks.splitting.guard import judge_pieces
from plainpress.tasks.splitting.split import typeset
from plainpress.tasks.splitting.symbols import Setup
from plainpress.tasks.text.sentences import find_sentences

_WORDS = range(10, 45)


def pairs_by_rule(documents: Iterable[Row], setup: Setup) -> Iterator[Pair]:
    """Each sentence's most even split into whole sentences. The GRU learns grammar from these; meaning is not asked."""
    for row in documents:
        language = get_language(str(row.lang))
        for text in (row.source, *(text for reference in row.references for text in reference)):
            passages = [found.passage for found in find_sentences(text, language) if found.passage.words in _WORDS]
            sentences, passages_of_pieces = [], []
            for sentence in parse(passages, language.code):
                splits = language.grammar.propose(sentence)
                split = max(splits, key=lambda split: min(map(len, split.pieces)), default=None)
                if split and all(split.pieces):
                    sentences.append(sentence)
                    passages_of_pieces += [typeset(piece, sentence, language.function_words) for piece in split.pieces]
            pieces = parse(passages_of_pieces, language.code)
            for sentence, *pair in zip(sentences, pieces[::2], pieces[1::2], strict=True):
                if judge_pieces(pair, language.grammar) is None:
                    yield Pair(sentence.passage.text, tuple(piece.passage.text for piece in pair), language.code, setup)
