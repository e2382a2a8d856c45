"""Scores a job's results by level: python benchmarks/rewriting_scores.py PAIRS RESULTS.jsonl...

The job's input is PAIRS itself, with `--text-field source`. Each story must be there at A2 and at B1.
"""

import json
import sys
from pathlib import Path
from statistics import fmean

from plainpress.exporter.metrics import bleu, rouge_l, sari
from plainpress.exporter.parallel import read_lines, read_rows


def own_sentences(result):
    """Those of the generator's that no fall-back has replaced."""
    replaced = sum(len(flag.get("output") or ()) for flag in result["flags"] if flag["kind"] == "fallback")
    return len(result["sentences"]) - replaced if result["engine"] == "generate" else 0


def scores(rows, texts):
    references = [[row.references[0][0]] for row in rows]
    found = (sari([row.source for row in rows], texts, references), bleu(texts, references), rouge_l(texts, references))
    return "SARI {:.2f}, BLEU {:.2f}, ROUGE-L {:.2f}".format(*found)


def main(pairs, *files):
    rows = list(read_rows(pairs, None))
    by_level = {level: [row for row in rows if row.level == level] for level in ("A2", "B1")}
    for level, own in by_level.items():
        print(f"unchanged, {level}: {scores(own, [row.source for row in own])}")
    for file in files:
        results = {result["id"]: result for result in read_lines(file, json.loads)}
        for level, own in by_level.items():
            found = [results[row.id] for row in own]
            measured = {
                name: " to ".join(
                    f"{fmean(each['measured'][side][name] for each in found):.2f}" for side in ("before", "after")
                )
                for name in ("score", "words_per_sentence")
            }
            share = sum(map(own_sentences, found)) / sum(len(each["sentences"]) for each in found)
            print(f"{file.name}, {level}: {scores(own, [each['text'] for each in found])}; {measured}", end="; ")
            print(f"own sentences {share:.0%}; ok {sum(each['status'] == 'ok' for each in found)}")
        level_of = {(row.source, row.level): results[row.id]["measured"]["after"]["score"] for row in rows}
        easier = sum(level_of[row.source, "A2"] < level_of[row.source, "B1"] for row in by_level["A2"])
        print(f"{file.name}: A2 measures easier than B1 in {easier} of {len(by_level['A2'])}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
