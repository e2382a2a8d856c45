"""The level estimate on held-out data: its agreement with ratings, and how it orders pairs of documents.

python benchmarks/levels.py DATA [--part dev]
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from statistics import correlation, fmean

from plainpress.exporter.scales import english_ratings, german_ratings, rows
from plainpress.tasks.analysis.levels import CEFR, level_of, score
from plainpress.tasks.languages import get_language
from plainpress.tasks.text.sentences import find_sentences

PAIRS = [
    "mdr-leicht.de",
    "20minuten.de",
    "german4all-corrected.de",
    "deplain-web.de",
    "onestopenglish.en",
    "porsimples.pt",
]


def estimate(text, code):
    language = get_language(code)
    return score([sentence.passage.text for sentence in find_sentences(text, language.sentence_rules)], language)


def agreement(name, rated, code, is_cefr=True):
    scores, ratings = [score([text], get_language(code)) for text, _ in rated], [rating for _, rating in rated]
    line = f"{name}: {len(rated)} sentences, r = {correlation(scores, ratings):.2f}"
    if is_cefr:
        gaps = [abs(CEFR.index(level_of(own)) + 1 - rating) for own, rating in zip(scores, ratings, strict=True)]
        line += f", a rater's level {fmean(gap < 1 for gap in gaps):.0%}"
        line += f", at most one from it {fmean(gap < 2 for gap in gaps):.0%}"
    print(line)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", default="test")
    data, part = vars(parser.parse_args()).values()
    readme = [row for row in rows(data, "levels/readmepp.en") if row["split"] == part]
    agreement("CEFR-SP", english_ratings(data, part), "en")
    agreement("ReadMe++", [(row["text"], CEFR.index(row["level"]) + 1) for row in readme], "en")
    agreement("TextComplexityDE", german_ratings(data, part), "de", is_cefr=False)
    ordered = []
    for name in PAIRS:
        own, levels = [], defaultdict(Counter)
        for row in rows(data, f"documents/{name}.{part}"):
            source, target = (estimate(row[side], row["lang"]) for side in ("source", "target"))
            own.append(source > target)
            levels["source"][level_of(source)] += 1
            levels[row["level"]][level_of(target)] += 1
        print(f"{name}: {sum(own)} of {len(own)} in order;", {key: dict(found) for key, found in levels.items()})
        ordered += own
    print(f"all: {fmean(ordered):.1%} of {len(ordered)}")


if __name__ == "__main__":
    main()
