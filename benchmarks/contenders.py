"""One runtime in a process of its own: python benchmarks/contenders.py NAME FOLDER DEVICE

It takes an order on each line, and answers with the seconds, its peak memory and what it wrote.
"""

import json
import resource
import sys
import time
from dataclasses import replace
from itertools import islice
from pathlib import Path

from plainpress.tasks.engines.generate.config import END, START
from plainpress.tasks.models.sessions import usable_cores

BART = "facebook/bart-large-cnn"
WRITTEN = 64  # tokens of text in every output, so that all do the same work


def plainpress(folder, device):
    from plainpress.tasks.engines.generate.generator import Generator, Request, text_of

    generator = Generator(folder, device)
    config = generator.config
    search = replace(config.search, min_length=WRITTEN + 2, max_length=WRITTEN + 3)

    def write(texts, beams):
        sources = [config.framed(generator.tokenizer.encode(text).ids, "en") for text in texts]
        outputs = generator.generate([Request(each, config.prompt("en", "simple")) for each in sources], beams, search)
        return [text_of(output, generator.tokenizer) for output in outputs]

    return write


def like_transformers(model):
    import torch
    from transformers import AutoTokenizer

    torch.set_num_threads(usable_cores())
    tokenizer = AutoTokenizer.from_pretrained(BART)

    def write(texts, beams):
        given = tokenizer(texts, return_tensors="pt", padding=True).to(model.device)
        outputs = model.generate(**given, num_beams=beams, min_length=WRITTEN + 2, max_length=WRITTEN + 3)
        return tokenizer.batch_decode(outputs, skip_special_tokens=True, clean_up_tokenization_spaces=False)

    return write


def transformers(folder, device):
    from transformers import AutoModelForSeq2SeqLM

    dtype = "float16" if device == "cuda" else "float32"
    return like_transformers(AutoModelForSeq2SeqLM.from_pretrained(BART, dtype=dtype).to(device))


def optimum(folder, device):
    import onnxruntime
    from optimum.onnxruntime import ORTModelForSeq2SeqLM

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = usable_cores()
    return like_transformers(ORTModelForSeq2SeqLM.from_pretrained(folder, session_options=options))


def ctranslate2(folder, device):
    from ctranslate2 import Translator
    from tokenizers import Tokenizer

    translator = Translator(str(folder), intra_threads=usable_cores())
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def write(texts, beams):
        results = translator.translate_batch(
            [tokenizer.encode(text).tokens for text in texts],
            [["<s>"]] * len(texts),
            beam_size=beams,
            length_penalty=2,
            no_repeat_ngram_size=3,
            min_decoding_length=WRITTEN + 1,
            max_decoding_length=WRITTEN + 1,
        )
        return [tokenizer.decode(list(map(tokenizer.token_to_id, each.hypotheses[0]))) for each in results]

    return write


def by_section(write):
    """The student's articles have a line for each section."""

    def write_articles(texts, beams):
        outputs = iter(write([line for text in texts for line in text.split("\n")], beams))
        return [" ".join(islice(outputs, text.count("\n") + 1)) for text in texts]

    return write_articles


def student(folder, device):
    from plainpress.tasks.engines.generate.generator import Generator, Request, text_of

    generator = Generator(folder, device)
    config, tokenizer = generator.config, generator.tokenizer

    def write(texts, beams):
        requests = [
            Request(config.framed(tokenizer.encode(text).ids, "en"), config.prompt("en", "A2")) for text in texts
        ]
        return [text_of(output, tokenizer) for output in generator.generate(requests, beams)]

    return by_section(write)


def student_in_ctranslate2(folder, device):
    from ctranslate2 import Translator
    from tokenizers import Tokenizer

    translator = Translator(str(folder), intra_threads=usable_cores())
    tokenizer, tag = Tokenizer.from_file(str(folder / "tokenizer.json")), (folder / "tag").read_text()

    def write(texts, beams):
        sources = [list(map(str, [START, *tokenizer.encode(text).ids, END])) for text in texts]
        results = translator.translate_batch(sources, [[tag]] * len(texts), beam_size=beams, max_decoding_length=1024)
        return [tokenizer.decode(list(map(int, each.hypotheses[0][1:]))) for each in results]

    return by_section(write)


def base(name, device):
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    torch.set_num_threads(usable_cores())
    model, tokenizer = AutoModelForSeq2SeqLM.from_pretrained(str(name)), AutoTokenizer.from_pretrained(str(name))

    def write(texts, beams):
        given = tokenizer(texts, return_tensors="pt", padding=True)
        most = given["input_ids"].shape[1] + 1  # so that a loop cannot count against it
        outputs = model.generate(**given, num_beams=beams, max_length=most, no_repeat_ngram_size=0)
        return tokenizer.batch_decode(outputs, skip_special_tokens=True, clean_up_tokenization_spaces=False)

    return by_section(write)


def serve(name, folder, device):
    answers, sys.stdout = sys.stdout, sys.stderr
    if name not in ("transformers", "optimum", "base"):
        sys.modules["torch"] = None  # the others do not need it, and it would count as their memory
    write = globals()[name](Path(folder), device)
    write(["The bridge was opened on Monday."], 1)
    print("ready", file=answers, flush=True)
    for texts, beams, size in map(json.loads, sys.stdin):
        started = time.perf_counter()
        outputs = [each for at in range(0, len(texts), size) for each in write(texts[at : at + size], beams)]
        seconds, peak = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(json.dumps([seconds, peak, [" ".join(each.split()) for each in outputs]]), file=answers, flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
