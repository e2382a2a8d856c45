"""A publisher's house rules for the language model."""

from pathlib import Path
from typing import Self

from plainpress.tasks.errors import PlainpressError

MAX_BYTES = 10_000  # they are paid for in every draft and every repair


class Style(tuple[str, ...]):
    """Its lines. It is plain data, so that a job carries it to workers that cannot reach its file."""

    @classmethod
    def read(cls, path: str | Path) -> Self:
        try:
            with Path(path).expanduser().open("rb") as file:
                stored = file.read(MAX_BYTES + 1)
            if len(stored) > MAX_BYTES:
                raise PlainpressError(f"the style file {path} is larger than {MAX_BYTES:,} bytes")
            if "\0" in (text := stored.decode("utf-8-sig")):
                raise UnicodeError
        except UnicodeError:
            raise PlainpressError(f"the style file {path} is not UTF-8 text: save it as plain text in UTF-8") from None
        except OSError as error:
            raise PlainpressError(f"the style file {path}: {error.strerror}") from None
        return cls(" ".join(words) for line in text.splitlines() if (words := line.split()))
