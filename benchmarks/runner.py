"""`plainpress run` beside spaCy's default pipeline alone, start-up included.

python benchmarks/runner.py ARTICLES [ROUNDS]      800 articles of English news
"""

import json
import statistics
import sys
import tempfile
from pathlib import Path

from shared import COMMAND, cpu_name, measure, print_table, read_texts, spread

from plainpress.tasks.languages import get_language

COUNT = 800
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
# 16 at once is faster than spaCy's default, and torch would only slow its start.
SPACY = """
import json, sys
sys.modules["torch"] = None
import spacy
for doc in spacy.load(sys.argv[1]).pipe((json.loads(line) for line in open(sys.argv[2])), batch_size=16): pass
"""


def main(articles, rounds):
    texts = read_texts(articles)[:COUNT]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "texts").write_text("".join(f"{json.dumps(text)}\n" for text in texts))
        parse = (sys.executable, "-c", SPACY, get_language("en").pipeline.locate(), Path(scratch, "texts"))

        def run(out, task, jobs, count=COUNT):
            return (
                COMMAND,
                "run",
                articles,
                "-o",
                f"{scratch}/{out}/",
                "--task",
                task,
                "--jobs",
                jobs,
                "--limit",
                count,
            )

        measure(*run("warm-up", "split", 1, 1))
        answers = {}
        for number in range(rounds):
            for name, command in {
                "run --task split --jobs 1": run(f"split-{number}", "split", 1),
                "spaCy alone": parse,
                "run --task simplify --jobs 1": run(f"simplify-{number}", "simplify", 1),
                "the same at A2": (*run(f"a2-{number}", "simplify", 1), "--level", "A2"),
                "run --task split --jobs 2": run(f"two-{number}", "split", 2),
                "the same again, with nothing to do": run(f"two-{number}", "split", 2),
                "a tenth of the articles, --jobs 1": run(f"tenth-{number}", "split", 1, COUNT // 10),
                "--help": (COMMAND, "--help"),
            }.items():
                answers.setdefault(name, []).append(measure(*command, env=ONE_THREAD))
    seconds = {name: [each[0] for each in own] for name, own in answers.items()}
    rows = [
        {
            "work": name,
            "seconds": spread(own),
            "against spaCy": spread([each / other for each, other in zip(own, seconds["spaCy alone"], strict=True)]),
            "peak MB": round(statistics.median(each[1] for each in answers[name])),
        }
        for name, own in seconds.items()
    ]
    one, two = (seconds[f"run --task split --jobs {jobs}"] for jobs in (1, 2))
    gain = spread([each / other for each, other in zip(one, two, strict=True)])
    setting = {"processor": cpu_name(), "articles": len(texts), "two processes against one": gain}
    print_table(rows, setting, Path("build/bench/runner.json"))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 3)
