"""What the fact checks catch, and what they flag.

python benchmarks/facts.py planted news.jsonl --lang en     errors planted in the edit engine's output, by kind
python benchmarks/facts.py flagged pairs.jsonl              the share flagged of a set's own simplifications
python benchmarks/facts.py flagged pairs.jsonl --outputs F  the same, of another system's outputs
"""

import argparse
import json
import random
from collections import Counter
from itertools import islice
from pathlib import Path

from planting import PLANTERS

import plainpress
from plainpress.exporter.evaluation import read_outputs
from plainpress.exporter.parallel import read_lines, read_rows
from plainpress.tasks.analysis.parsing import load_spacy
from plainpress.tasks.languages import get_language


def findings(source, output, **options):
    """The flags, if they send the output to review."""
    found = plainpress.check(source, output, **options)
    return found.flags if found.status == "review" else ()


def planted(arguments):
    rows = list(islice(read_lines(arguments.data, json.loads), arguments.start, None, arguments.step))
    texts = [row.get("text") or row["source"] for row in rows]
    results = [each for each in plainpress.stream(texts, plainpress.Settings(lang=arguments.lang)) if each.text]
    nlp, chance = load_spacy(get_language(arguments.lang)), random.Random(1)
    parsed = [list(nlp.pipe(sentence.text for sentence in result.sentences)) for result in results]
    tried, caught, flagged = Counter(), Counter(), 0
    for number, (result, docs) in enumerate(zip(results, parsed, strict=True)):
        clean = findings(result.original, result.text, lang=arguments.lang)
        flagged += bool(clean)
        if clean and arguments.show:
            print("flagged:", [(flag, result.text[slice(*flag.output[0])]) for flag in clean])
        for kind, plant in PLANTERS.items():
            tries = ((doc, plant(doc, chance, docs, parsed[number - 1])) for doc in chance.sample(docs, len(docs)))
            doc, wrong = next(((doc, new) for doc, new in tries if new and new != doc.text), (None, None))
            if wrong and not clean:
                output = result.text.replace(doc.text, wrong[0].upper() + wrong[1:], 1)
                flags = findings(result.original, output, lang=arguments.lang)
                tried[kind] += 1
                caught[kind] += bool(flags)
                if not flags and arguments.show:
                    print(f"missed, {kind}: {doc.text}\n  → {wrong}")
    print(json.dumps({kind: f"{caught[kind]}/{count}" for kind, count in tried.items()}))
    print(f"unchanged output, aligned by the checks: {flagged} of {len(results)} flagged")


def flagged(arguments):
    rows = list(read_rows(arguments.data, None))
    outputs = read_outputs(arguments.outputs, rows) if arguments.outputs else [row.references[0][0] for row in rows]
    kinds, articles = Counter(), 0
    for row, output in zip(rows, outputs, strict=True):
        flags = findings(row.source, output, lang=row.lang, title=row.title or "")
        articles += bool(flags)
        kinds.update({flag.kind for flag in flags})
        for flag in flags if arguments.show else ():
            source, made = (
                [text[max(0, start - 50) : end + 50] for start, end in spans]
                for text, spans in ((row.source, flag.source), (output, flag.output))
            )
            print(f"{flag.kind}: {flag.message} {source} → {made}")
    print(f"{articles} of {len(rows)} flagged:", dict(kinds.most_common()))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", choices=["planted", "flagged"])
    parser.add_argument("data", type=Path)
    parser.add_argument("--lang")
    parser.add_argument("--outputs", type=Path)
    parser.add_argument("--start", type=int, default=0, help="the first row")
    parser.add_argument("--step", type=int, default=1, help="take every nth row")
    parser.add_argument("--show", action="store_true", help="print each miss or flag")
    arguments = parser.parse_args()
    {"planted": planted, "flagged": flagged}[arguments.command](arguments)


if __name__ == "__main__":
    main()
