"""What the edit engine makes of real news at A2, and random draws of it for a judge.

python benchmarks/editing.py news.jsonl --lang en                  levels, statuses, and the long sentences
python benchmarks/editing.py news.jsonl --lang en --draws FOLDER   also writes the draws there
python benchmarks/editing.py news.jsonl --lang en --hard FILE      how many of a judge's hard words it has handled

FILE has a line `number|word,word` for each sentence of the draw `hard`.
"""

import argparse
import random
from collections import Counter
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path

from shared import read_texts

from plainpress import Article, Settings
from plainpress.tasks.analysis.articles import analyse
from plainpress.tasks.analysis.measure import measure
from plainpress.tasks.checks import checked
from plainpress.tasks.engines.edit import EditEngine
from plainpress.tasks.languages import get_language
from plainpress.tasks.text.passage import LETTERS, count_words
from plainpress.tasks.text.rendering import as_text

LONG_ABOVE, LEAST_GAIN = 20, 3  # words
AT_ONCE, LONGEST_READ = 25, 800  # articles; words


def edit(texts, language):
    engine = EditEngine(Settings(level="A2"))
    for start in range(0, len(texts), AT_ONCE):
        articles = analyse(list(map(Article, texts[start : start + AT_ONCE])), language)
        yield from checked(engine.rewrite(articles, language.profiles["A2"]))


def print_figures(edited, sentences):
    long = [(source, lines) for _, source, lines in sentences if source.words > LONG_ABOVE]
    shortened = sum(source.words - max(line.piece.words for line in lines) >= LEAST_GAIN for source, lines in long)
    print(f"shortened: {shortened} of {len(long)} long sentences, {shortened / len(long):.1%}")
    before = [sentence.passage.words for each in edited for sentence in each.source.sentences]
    after = [count_words(line.sentence.text) for each in edited for line in each.lines]
    shares = [sum(size for size in sizes if size > LONG_ABOVE) / sum(sizes) for sizes in (before, after)]
    print(f"words in long sentences: {shares[0]:.1%} before, {shares[1]:.1%} after, {shares[1] / shares[0]:.2f} times")
    print("words in a sentence:", *(f"{sum(sizes) / len(sizes):.1f}" for sizes in (before, after)))
    measured = list(map(measure, edited))
    for side in ("before", "after"):
        levels = Counter(each[side]["level"] for each in measured)
        at_a2 = levels["A1"] + levels["A2"]
        print(f"{side}: {(at_a2 + levels['B1']) / len(edited):.1%} at B1 or below, {at_a2 / len(edited):.1%} at A2")
    flags = Counter(flag.kind for each in edited for flag in each.flags)
    print(f"review: {sum(each.needs_review for each in edited)} of {len(edited)} articles, {dict(flags)}")


def replacements(line):
    was, now = line.piece.text.split(), line.sentence.text.split()
    for kind, start, end, first, last in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        if kind != "equal":
            yield " ".join([*now[:first], f"[{' '.join(was[start:end])} → {' '.join(now[first:last])}]", *now[last:]])


def draws(edited, sentences, seed):
    def drawn(rows, count):
        return random.Random(seed).sample(rows, min(count, len(rows)))

    def with_neighbours(article, source, lines):
        number, given = lines[0].source.number, article.source.sentences
        before, after = given[max(0, number - 1) : number], given[number + 1 : number + 2]
        result = as_text(lines, one_on_each_line=False)[0] + " ¶" * (lines[-1].layout in ("statement", "item"))
        around = [" ".join(each.passage.text for each in side) for side in (before, after)]
        return f"BEFORE: {around[0]}\nSOURCE: {source.text}\nRESULT: {result}\nAFTER: {around[1]}"

    short = [each for each in edited if count_words(each.source.article.text) <= LONGEST_READ]
    return {
        "sentences": [with_neighbours(*each) for each in drawn([each for each in sentences if len(each[2]) > 1], 100)],
        "words": drawn([each for _, _, lines in sentences for line in lines for each in replacements(line)], 100),
        "articles": [f"SOURCE:\n{each.source.article.text}\n\nRESULT:\n{each.text}" for each in drawn(short, 20)],
        "hard": drawn(sentences, 100),
    }


def print_hard_words(drawn, path):
    counts = Counter()
    for row in Path(path).read_text("utf-8").splitlines():
        number, _, words = row.partition("|")
        article, source, lines = drawn[int(number) - 1]
        left = {word.casefold() for line in lines for word in LETTERS.findall(line.sentence.text)}
        explained = {word.casefold() for term in article.explained for word in LETTERS.findall(term)}
        for word in words.split(","):
            if (parts := {part.casefold() for part in LETTERS.findall(word)}) and word.strip() in source.text:
                counts["replaced" if not parts <= left else "explained" if parts <= explained else "left"] += 1
    print(f"hard words: {dict(counts)}, {1 - counts['left'] / counts.total():.1%} handled")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("articles")
    parser.add_argument("--lang", required=True)
    parser.add_argument("--draws", type=Path)
    parser.add_argument("--hard")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()

    edited = list(edit(read_texts(given.articles), get_language(given.lang)))
    sentences = [
        (each, source.passage, list(lines))
        for each in edited
        for source, lines in groupby(each.lines, lambda line: line.source)
    ]
    print_figures(edited, sentences)
    drawn = draws(edited, sentences, given.seed)
    if given.hard:
        print_hard_words(drawn["hard"], given.hard)
    drawn["hard"] = [source.text for _, source, _ in drawn["hard"]]
    for name, rows in drawn.items() if given.draws else ():
        numbered = "".join(f"#{number}\n{row}\n\n" for number, row in enumerate(rows, 1))
        (given.draws / f"{given.lang}-{name}.txt").write_text(numbered, "utf-8")


if __name__ == "__main__":
    main()
