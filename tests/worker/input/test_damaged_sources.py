"""A packed file that fails its check gives no article, because any of them may be the altered one."""

import bz2
import gzip
import io
import json
import random
import zipfile
from pathlib import Path

import pytest
from conftest import read_jsonl
from shelf import entries, tarred, zipped

from plainpress import Article
from plainpress.worker.zstd import zstd

TEXTS = [f"It costs {number} euros." for number in range(60)]
LINES = "".join(json.dumps({"text": text}) + "\n" for text in TEXTS).encode()
LONG = LINES + (b" " * 1000 + b"\n") * 1100  # more than a reader looks at before it begins


def zstd_checked(data):
    return zstd.compress(data, options={zstd.CompressionParameter.checksum_flag: 1})


def zip_stored(data):
    with zipfile.ZipFile(stored := io.BytesIO(), "w") as archive:
        archive.writestr("a.jsonl", data)
    return stored.getvalue()


def in_two_frames(compress):
    half = LINES.index(b"\n", len(LINES) // 2) + 1
    return compress(LINES[:half]) + compress(LINES[half:])


@pytest.mark.parametrize(
    ("name", "whole"),
    [
        ("a.jsonl.gz", gzip.compress(LINES, mtime=0)),
        ("a.jsonl.gz", in_two_frames(lambda data: gzip.compress(data, mtime=0))),
        ("a.jsonl.bz2", in_two_frames(bz2.compress)),
        ("a.jsonl.zst", in_two_frames(zstd_checked)),
        ("a.zip", zipped({"a.jsonl": LINES})),
        ("a.tgz", gzip.compress(tarred({"a.jsonl": LINES}), mtime=0)),
    ],
    ids=range(6),
)
def test_no_flipped_bit_changes_or_loses_an_article_unnoticed(name, whole):
    chance = random.Random(0)
    for at in range(10, len(whole)):  # without its first bytes, a file is not known as packed
        damaged = whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :]
        found = entries(damaged, name)
        texts = [entry.text for entry in found if isinstance(entry, Article)]
        assert texts == TEXTS[: len(texts)], at
        assert texts == TEXTS or name == "a.zip" or found[-1].ends_source, at


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("a.jsonl.gz", lambda data: gzip.compress(data, 0)),
        ("a.zip", zip_stored),
        ("a.tgz", lambda data: gzip.compress(tarred({"a.jsonl": data}), 0)),
        ("a.tar", lambda data: tarred({"a.jsonl.gz": gzip.compress(data, 0)})),
    ],
)
def test_a_checksum_far_behind_the_altered_text_is_heeded(name, pack):
    assert len(entries(pack(LONG), name)) == len(TEXTS)
    [refused] = entries(pack(LONG).replace(b"costs 5 euros", b"costs 6 euros"), name)
    assert (refused.ends_source, "CRC" in refused.reason) == (True, True)


def test_the_job_says_so_with_its_exit_status(cli):
    Path("in.jsonl.gz").write_bytes(gzip.compress(LINES, 0).replace(b"costs 5 euros", b"costs 6 euros"))
    assert "none of its text is used" in cli("run", "in.jsonl.gz", "-o", "out.jsonl", status=1).stderr
    assert [result["status"] for result in read_jsonl("out.jsonl")] == ["failed"]
