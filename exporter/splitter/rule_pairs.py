"""Training pairs built by rule from running text, for a language that has few of its own."""

from collections.abc import Iterable, Iterator

from plainpress.exporter.parallel import Row
from plainpress.exporter.splitter.examples import Pair
from plainpress.tasks.analysis.parsing import Parser
from plainpress.tasks.interfaces.profile import NO_LEVEL
from plainpress.tasks.interfaces.rule import proposals
from plainpress.tasks.languages import get_language
from plainpress.tasks.steps.splitting.guard import judge_pieces
from plainpress.tasks.steps.splitting.symbols import Setup
from plainpress.tasks.steps.splitting.typesetting import typeset
from plainpress.tasks.text.sentences import find_sentences

_WORDS = range(10, 45)


def pairs_by_rule(documents: Iterable[Row], setup: Setup) -> Iterator[Pair]:
    """Each sentence's most even split into full sentences. These only teach grammar, so meaning is not checked."""
    for row in documents:
        language = get_language(str(row.lang))
        for text in (row.source, *(text for reference in row.references for text in reference)):
            passages = [
                found.passage
                for found in find_sentences(text, language.sentence_rules)
                if found.passage.words in _WORDS
            ]
            parse, splits = Parser(language).parse, []
            for sentence in parse(passages):
                edits = (each for each in proposals(language.rules, sentence, NO_LEVEL) if each.form == "sentences")
                edit = max(edits, key=lambda edit: min(map(len, edit.pieces)), default=None)
                if edit and all(edit.pieces):
                    splits.append(
                        (sentence, [typeset(each, sentence, language.function_words) for each in edit.pieces])
                    )
            parse([piece for _, pieces in splits for piece in pieces])  # in one call, which is faster
            for sentence, pieces in splits:
                if judge_pieces(parse(pieces)) is None:
                    yield Pair(sentence.passage.text, tuple(piece.text for piece in pieces), language.code, setup)
