"""Real weights and real sizes: `make test-large`. ENGLISH and GERMAN name JSON Lines files of news."""

import gzip
import json
import os
import shutil
from pathlib import Path

import pytest
import sentencepiece
import transformers
from conftest import read_jsonl, write_jsonl
from huggingface_hub import hf_hub_download
from tiny import model
from tokenizers import Tokenizer

from plainpress.tasks.engines.generate.config import UNKNOWN
from plainpress.tasks.engines.generate.generator import Generator, Request

BART = "facebook/bart-large-cnn"


def news(language):
    """The file, which is named before any test leaves the working folder, and its texts."""
    if not os.environ.get(language):
        pytest.exit(f"{language} must name a JSON Lines file of some hundred news articles")
    path = Path(os.environ[language]).resolve()
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as lines:
        return path, [json.loads(line)["text"] for line in lines]


(ENGLISH, ENGLISH_TEXTS), (GERMAN, GERMAN_TEXTS) = news("ENGLISH"), news("GERMAN")


def test_bart_gives_transformers_tokens_for_articles_inside_the_window(tmp_path):
    print(model("build", BART, "-o", tmp_path / "built", "--vocab", "all"))
    print(model("export", tmp_path / "built", "-o", tmp_path / "bundle"))
    tokenizer, generator = transformers.AutoTokenizer.from_pretrained(BART), Generator(tmp_path / "bundle")
    stock, config = transformers.AutoModelForSeq2SeqLM.from_pretrained(BART), generator.config
    texts = [text for text in ENGLISH_TEXTS[::19] if len(tokenizer(text).input_ids) <= config.window + 1][:5]
    requests = [
        Request(config.framed(generator.tokenizer.encode(t).ids, "en"), config.prompt("en", "simple")) for t in texts
    ]
    assert len(requests) == 5
    for beams in (1, 6):
        expected = [stock.generate(**tokenizer(t, return_tensors="pt"), num_beams=beams)[0].tolist() for t in texts]
        assert generator.generate(requests, beams) == expected


def test_trimmed_bart_summarises_through_a_worker(fleet, tmp_path):
    print(model("build", BART, "-o", tmp_path / "built", "--corpus", ENGLISH))
    print(model("export", tmp_path / "built", "-o", tmp_path / "bundle"))
    tokenizer = Tokenizer.from_file(str(tmp_path / "bundle/tokenizer.json"))
    words = " ".join(max(ENGLISH_TEXTS, key=len).split())
    longest = words[: words.rindex(". ", 0, tokenizer.encode(words).offsets[4050][0]) + 1]
    assert len(tokenizer.encode(longest).ids) > 3950
    write_jsonl("in.jsonl", [{"text": text, "lang": "en"} for text in [longest, *ENGLISH_TEXTS[5::90]]])
    fleet.worker("--device", "cpu")
    options = ("--model", "bundle", "--level", "simple", "--fallback", "none")
    fleet.submit("in.jsonl", "-o", "out.jsonl", *options).wait(1800)
    for result in read_jsonl("out.jsonl"):
        print(f"{result['original'][:300]}\n→ {result['text']}\n{[flag['message'] for flag in result['flags']]}\n")
        sections = result["measured"]["sections"]
        assert (result["engine"], sections > 1) == ("generate", len(result["original"]) > 10_000)
        assert 25 < result["measured"]["after"]["words"] / sections < 130
        assert all(sentence["source"] for sentence in result["sentences"])


def test_a_model_of_mbarts_size_is_built_exported_and_verified_at_4096_tokens(tmp_path):
    config = transformers.MBartConfig(vocab_size=250_027, scale_embedding=True)  # its other defaults are cc25's
    transformers.MBartForConditionalGeneration(config).save_pretrained(tmp_path / "stock")
    pieces = shutil.copy(hf_hub_download("FacebookAI/xlm-roberta-base", "sentencepiece.bpe.model"), tmp_path / "stock")
    print(
        model("build", tmp_path / "stock", "-o", tmp_path / "built", "--corpus", GERMAN, "--tags", "de_A1,de_A2,de_B1")
    )
    print(said := model("export", tmp_path / "built", "-o", tmp_path / "bundle"))
    assert "at up to 4,096 tokens" in said

    theirs, own = (
        sentencepiece.SentencePieceProcessor(pieces),
        Tokenizer.from_file(str(tmp_path / "built/tokenizer.json")),
    )
    for text in (" ".join(text.split()) for text in GERMAN_TEXTS):
        if UNKNOWN not in own.encode(text).ids:
            assert own.decode(own.encode(text).ids) == theirs.decode(theirs.encode(text))
        else:
            assert theirs.unk_id() in theirs.encode(text)
    assert UNKNOWN not in own.encode("Wałęsa, Erdoğan, Nguyễn Phú Trọng, Þórður, Зеленський, Μητσοτάκης, ₹5").ids
