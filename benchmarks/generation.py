"""The generator beside transformers, Optimum and CTranslate2, on facebook/bart-large-cnn.

python benchmarks/generation.py ARTICLES      English news; `--help` has the options
"""

import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path

from contenders import BART
from shared import BIN, COMMAND, cpu_name, print_table, read_texts, spread
from tokenizers import Tokenizer

from plainpress.exporter.metrics import rouge_l
from plainpress.tasks.models.sessions import usable_cores

WINDOW = 512
# The runtime, its model's folder, and the beams that it runs with. Each is compared with the first of its precision.
CONTENDERS = {
    "cpu": {
        "plainpress fp32": ("plainpress", "all-fp32", (1, 6)),
        "CTranslate2 fp32": ("ctranslate2", "ctranslate2-float32", (1, 6)),
        "transformers fp32": ("transformers", "", (1, 6)),
        "Optimum fp32": ("optimum", "optimum", (6,)),
        "plainpress int8": ("plainpress", "all-int8", (1, 6)),
        "CTranslate2 int8": ("ctranslate2", "ctranslate2-int8", (1, 6)),
        "plainpress, trimmed, int8": ("plainpress", "20000-int8", (1, 6)),
    },
    "cuda": {
        "plainpress fp32": ("plainpress", "all-fp32", (1, 6)),
        "plainpress fp16": ("plainpress", "all-fp16", (1, 6)),
        "transformers fp16": ("transformers", "", (1, 6)),
        "plainpress, trimmed, fp16": ("plainpress", "20000-fp16", (1, 6)),
    },
}


def make_model(runtime, folder, articles, device):
    """An export also checks the bundle against torch, on the device."""
    kind, _, precision = folder.name.partition("-")
    if runtime == "plainpress":
        if not (built := folder.with_name(kind)).exists():
            subprocess.run(
                [COMMAND, "model", "build", BART, "-o", built, "--vocab", kind, "--corpus", articles], check=True
            )
        command = [COMMAND, "model", "export", built, "-o", folder, "--precision", precision, "--device", device]
    elif runtime == "optimum":
        command = [BIN / "optimum-cli", "export", "onnx", "-m", BART, "--no-post-process", folder]
    else:
        command = [BIN / "ct2-transformers-converter", "--model", BART, "--output_dir", folder]
        command += ["--quantization", precision, "--copy_files", "tokenizer.json"]
    subprocess.run(command, check=True)


class Contender:
    def __init__(self, runtime, folder, device):
        command = [sys.executable, Path(__file__).with_name("contenders.py"), runtime, folder, device]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        if self.process.stdout.readline() != "ready\n":
            raise SystemExit(f"{runtime} did not start")

    def write(self, texts, beams, size):
        """Seconds an article, peak megabytes, and the outputs."""
        print(json.dumps([texts, beams, size]), file=self.process.stdin, flush=True)
        seconds, peak, outputs = json.loads(self.process.stdout.readline())
        return seconds / len(texts), peak, outputs

    def first_round(self, texts, beams):
        """Halves the batch for as long as that is faster. Gives the best size, and its answer for all of the texts."""
        size, answer = len(texts), self.write(texts, beams, len(texts))
        best = answer[0]
        while size > 1 and (seconds := self.write(texts[: size // 2], beams, size // 2)[0]) < best:
            size, best = size // 2, seconds
        return size, answer if size == len(texts) else self.write(texts, beams, size)


def compete(contenders, texts, beams, rounds):
    sizes, answers = {}, {name: [] for name in contenders}
    for number in range(rounds):
        for name in list(contenders)[:: -1 if number % 2 else 1]:
            if name in sizes:
                answer = contenders[name].write(texts, beams, sizes[name])
            else:
                sizes[name], answer = contenders[name].first_round(texts, beams)
            answers[name].append(answer)
            print(f"beams {beams}, {name}: {answer[0]:.2f} s an article", file=sys.stderr, flush=True)
    seconds = {name: [each[0] for each in own] for name, own in answers.items()}
    reference = answers["plainpress fp32"][0][2]
    for name, own in answers.items():
        ours, outputs = seconds[f"plainpress {name.split()[-1]}"], own[0][2]
        yield {
            "beams": beams,
            "contender": name,
            "batch": sizes[name],
            "seconds an article": spread(seconds[name]),
            "against plainpress": spread([theirs / each for theirs, each in zip(seconds[name], ours, strict=True)]),
            "articles an hour a core": round(3600 / statistics.median(seconds[name]) / usable_cores()),
            "peak MB": round(own[-1][1]),
            "words out": sum(len(each.split()) for each in outputs) // len(texts),
            "same as fp32": f"{sum(map(str.__eq__, outputs, reference))}/{len(texts)}",
            "ROUGE-L to fp32": round(rouge_l(outputs, [[each] for each in reference]), 1),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=Path)
    parser.add_argument("--device", choices=CONTENDERS, default="cpu")
    parser.add_argument("--count", type=int, default=12, help="articles; half as many with beams")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--folder", type=Path, default=Path("build/bench"), help="for the models, and the JSON")
    options = parser.parse_args()
    entrants = CONTENDERS[options.device]
    for runtime, model, _ in entrants.values():
        if model and not (options.folder / model).exists():
            make_model(runtime, options.folder / model, options.articles, options.device)

    tokenizer = Tokenizer.from_file(str(options.folder / "all-fp32" / "tokenizer.json"))
    lengths = {
        text: len(tokenizer.encode(text).ids) + 2
        for text in map(" ".join, map(str.split, read_texts(options.articles)))
    }
    fitting = sorted((text for text in lengths if lengths[text] <= WINDOW), key=lengths.get, reverse=True)
    running = {
        name: Contender(runtime, options.folder / model, options.device)
        for name, (runtime, model, _) in entrants.items()
    }
    rows = []
    for beams, count in ((1, options.count), (6, options.count // 2)):
        contenders = {name: each for name, each in running.items() if beams in entrants[name][2]}
        rows += compete(contenders, fitting[:count], beams, options.rounds)
    tokens = round(statistics.mean(map(lengths.get, fitting[: options.count])))
    setting = {"processor": cpu_name(), "threads": usable_cores(), "device": options.device, "tokens in": tokens}
    print_table(rows, setting, options.folder / f"generation-{options.device}.json")


if __name__ == "__main__":
    main()
