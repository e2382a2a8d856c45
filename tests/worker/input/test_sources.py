import pytest

from plainpress import PlainpressError
from plainpress.worker.input.sources import Archive


@pytest.fixture
def names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("in/b.txt", "in/a/z.txt", "in/a/.hidden.txt", "in/photo.jpg", "in/[1].txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("Text.")
    (tmp_path / "in/a/loop").symlink_to(tmp_path / "in")
    return lambda *inputs: [source for source, _ in Archive(inputs, tmp_path, lambda path: False)]


def test_sources_come_sorted_once_and_named_from_their_input(names):
    assert names("in") == ["[1].txt", "a/z.txt", "b.txt"]
    assert names("in/*/z*.txt") == ["a/z.txt"]
    assert names("in/[1].txt") == ["[1].txt"]
    assert names("in/b.txt", "in") == ["b.txt", "[1].txt", "a/z.txt"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [("nothing.jsonl", "no such file"), ("in/photo.jpg", "cannot tell the format"), ("in/*.jpg", "holds no file")],
)
def test_an_input_that_cannot_be_read_is_refused(names, given, cause):
    with pytest.raises(PlainpressError, match=cause):
        names(given)
