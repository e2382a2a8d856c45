"""How much of real news the splitter shortens at A2, by which rules, and random draws of its work for reading.

python benchmarks/splits.py news.jsonl --lang en                       coverage, and each rule's yield and refusals
python benchmarks/splits.py news.jsonl --lang en --draw 100 --seed 1   100 sentences as the splitter leaves them
python benchmarks/splits.py news.jsonl --lang en --draw 20 --rule colon            only that rule's edits
python benchmarks/splits.py news.jsonl --lang en --draw 20 --rule colon --refused  its edits that were refused
python benchmarks/splits.py news.jsonl --lang en --draw 40 --long      pieces that still have more than 20 words
"""

import argparse
import random
from collections import Counter, defaultdict
from itertools import islice

from shared import read_texts

from plainpress import Settings
from plainpress.tasks.analysis.parsing import Parser
from plainpress.tasks.languages import get_language
from plainpress.tasks.steps.splitting.splitter import load_splitter
from plainpress.tasks.steps.splitting.typesetting import typeset_edit
from plainpress.tasks.text.sentences import find_sentences

LONG_ABOVE, LEAST_GAIN = 20, 3  # words


def shown(state):
    """A slash is a line break or the end of a sentence, and ¶ the empty line that ends a statement."""
    layouts = [clause.layout for clause in state.clauses]
    ends = (
        " ¶" * (this == "statement" != following) for this, following in zip(layouts, [*layouts[1:], None], strict=True)
    )
    return " / ".join(
        "- " * (each.layout == "item") + each.whole.text + end for each, end in zip(state.clauses, ends, strict=True)
    )


def print_coverage(states, proposed):
    long = [state for state in states if state.source.words > LONG_ABOVE]
    shortened = [
        each for each in long if each.source.words - max(piece.words for piece in each.sentences) >= LEAST_GAIN
    ]
    before, after = (
        [state.source.words for state in states],
        [each.words for state in states for each in state.sentences],
    )
    shares = [sum(size for size in sizes if size > LONG_ABOVE) / sum(sizes) for sizes in (before, after)]
    print(f"shortened: {len(shortened)} of {len(long)} long sentences, {len(shortened) / len(long):.1%}")
    print(f"words in long sentences: {shares[0]:.1%} before, {shares[1]:.1%} after, {shares[1] / shares[0]:.2f} times")
    applied, refused = Counter(rule for state in states for rule in state.rules), defaultdict(Counter)
    for each in proposed:
        refused[each.edit.rule].update(filter(None, [each.refusal]))
    for rule in sorted(refused, key=lambda rule: -applied[rule]):
        reasons = ", ".join(f"{count} {reason}" for reason, count in refused[rule].most_common())
        print(f"  {rule:<28}{1000 * applied[rule] / len(states):6.1f} in 1,000 ({applied[rule]}); refused: {reasons}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("articles")
    parser.add_argument("--lang", required=True)
    parser.add_argument("--first", type=int, default=0, help="articles to pass over")
    parser.add_argument("--count", type=int, help="articles to read")
    parser.add_argument("--draw", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rule", action="append", help="may be given several times")
    parser.add_argument("--refused", action="store_true")
    parser.add_argument("--long", action="store_true")
    given = parser.parse_args()

    language, splitter, proposed = get_language(given.lang), load_splitter(Settings()), []
    splitter.on_proposals = proposed.extend
    texts = islice(read_texts(given.articles)[given.first :], given.count)
    sentences = [found.passage for text in texts for found in find_sentences(text, language.sentence_rules)]
    states = splitter.split(sentences, language, language.profiles["A2"], "safe", Parser(language).parse)
    print_coverage(states, proposed)

    def draw(rows):
        for row in random.Random(given.seed).sample(rows, min(given.draw, len(rows))):
            print(f"\n{row}")

    def as_row(each):
        pieces = " / ".join(piece.text for piece in typeset_edit(each.edit, each.sentence, language.function_words))
        return f"{each.sentence.passage.text}\n  {each.refusal or each.edit.rule}: {pieces}"

    if given.long:
        draw([piece.text for state in states for piece in state.sentences if piece.words > LONG_ABOVE])
    for rule in given.rule or ():
        own = (each for each in proposed if each.edit.rule == rule)
        draw([as_row(each) for each in own if (each.refusal if given.refused else each.pieces and not each.refusal)])
    if not given.long and not given.rule:
        draw([f"{state.source.text}\n  {'+'.join(state.rules)}: {shown(state)}" for state in states if state.rules])


if __name__ == "__main__":
    main()
