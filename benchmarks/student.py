"""The student beside its own weights in CTranslate2, and beside its full-size base in transformers.

python benchmarks/student.py CHECKPOINT ARTICLES      English news; `--help` has the options

Each runtime gets the same sections, and writes them at A2 to their natural end. The base is not tuned, and copies them.
"""

import argparse
import subprocess
from pathlib import Path
from types import SimpleNamespace

from ctranslate2.converters.transformers import BartLoader
from generation import Contender, compete
from shared import COMMAND, cpu_name, print_table, read_texts
from transformers import BartForConditionalGeneration

from plainpress.exporter.generator.checkpoint import Checkpoint
from plainpress.tasks.engines.generate.config import END, START, UNKNOWN
from plainpress.tasks.engines.generate.sections import sections
from plainpress.tasks.languages import get_language
from plainpress.tasks.models.sessions import usable_cores
from plainpress.tasks.text.sentences import find_sentences


def convert(checkpoint, folder, precision):
    """Inside the window the student is a stock BART: its global weights are its local ones."""
    config, weights = checkpoint.model.config, checkpoint.model.state_dict()
    stock = BartForConditionalGeneration(config)
    stock.load_state_dict({name: weights[name][: len(each)] for name, each in stock.state_dict().items()})
    names = SimpleNamespace(bos_token=str(START), eos_token=str(END), unk_token=str(UNKNOWN))
    names.get_vocab = lambda: {str(token): token for token in range(config.vocab_size)}
    names.convert_ids_to_tokens = str
    specification = BartLoader()(stock, names)
    specification.validate()
    specification.optimize({"fp32": "float32"}.get(precision, precision))
    folder.mkdir(parents=True)
    specification.save(str(folder))
    checkpoint.tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "tag").write_text(str(checkpoint.config.prompt("en", "A2")[-1]))


def in_sections(text, checkpoint):
    """With a line for each."""
    config, sentences = checkpoint.config, find_sentences(text, get_language("en").sentence_rules)
    cut = sections(sentences, checkpoint.tokenizer, config.section_room("en"), config.usual_pieces)
    return "\n".join(checkpoint.tokenizer.decode(section.pieces) for section in cut)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("articles", type=Path)
    parser.add_argument("--count", type=int, default=8, help="articles; half as many with beams")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--folder", type=Path, default=Path("build/bench/student"), help="for the models, and the JSON")
    options = parser.parse_args()
    checkpoint, running = Checkpoint.load(options.checkpoint), {}
    for precision in ("fp32", "int8"):
        ours, theirs = options.folder / precision, options.folder / f"ctranslate2-{precision}"
        if not ours.exists():
            command = [
                COMMAND,
                "model",
                "export",
                options.checkpoint,
                "-o",
                ours,
                "--precision",
                precision,
                "--careful",
            ]
            subprocess.run(command, check=True)
        if not theirs.exists():
            convert(checkpoint, theirs, precision)
        running[f"plainpress {precision}"] = Contender("student", ours, "cpu")
        running[f"CTranslate2 {precision}"] = Contender("student_in_ctranslate2", theirs, "cpu")
    every = read_texts(options.articles)
    texts = [in_sections(text, checkpoint) for text in every[:: len(every) // options.count][: options.count]]
    rows = list(compete(running, texts, 1, options.rounds))
    running["the base in transformers fp32"] = Contender("base", checkpoint.history["source"], "cpu")
    rows += compete(running, texts[::2], 6, options.rounds)
    words = sum(len(text.split()) for text in texts) // len(texts)
    setting = {"processor": cpu_name(), "threads": usable_cores(), "words in": words}
    for row in rows:
        del row["peak MB"]  # each process inherits this one's peak
    print_table(rows, setting, options.folder / "student.json")


if __name__ == "__main__":
    main()
