"""Reads the pairs of `plainpress check`, and prints what the checks find in them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from plainpress import api
from plainpress.cli.preview import describe, entries_of, harmless, is_text
from plainpress.tasks.analysis.detection import detect_language
from plainpress.tasks.article import MAX_ARTICLE_CHARACTERS, Article
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.language_codes import language_code, supported_codes
from plainpress.tasks.result import Comparison, as_line, as_record
from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.readers.entries import Skipped, Unreadable
from plainpress.worker.input.readers.markup import plain

_MOST_QUOTED = 400  # characters
_ONLY = "pair"  # the id of a pair that is given as two arguments


class Pair(NamedTuple):
    source: Article
    output: str


class Unusable(NamedTuple):
    id: str
    reason: str


def read_pair(source: str, output: str, reading: InputOptions) -> Pair:
    return Pair(replace(_one_article(source, reading), id=_ONLY), _one_article(output, reading).text)


def _one_article(given: str, reading: InputOptions) -> Article:
    match list(islice(entries_of(given, reading), 2)) if given.strip() else []:
        case [Article() as article]:
            return article
        case [] | [Skipped(kind="no-text")]:
            return Article("")
        case [Skipped(reason=reason) | Unreadable(reason=reason), *_]:
            raise PlainpressError(f"{given}: {reason}")
    raise PlainpressError(f"{given} holds several articles. To check many, give one file with a pair in each row")


def read_pairs(given: str, reading: InputOptions, field: str) -> Iterator[Pair | Unusable]:
    if is_text(given):
        raise PlainpressError("give the output too: plainpress check SOURCE OUTPUT")
    for entry in entries_of(given, reading):
        if isinstance(entry, Unreadable):
            yield Unusable(entry.id or f"{given}:{entry.line or 1}", entry.reason)
        elif isinstance(entry, Skipped):
            yield Unusable(entry.id, entry.reason)
        else:
            fields = {name.strip().casefold(): value for name, value in entry.meta.items()}
            if isinstance(output := fields.get(field.casefold()), str):
                yield Pair(entry, plain(output))
            else:
                yield Unusable(entry.id, f"it has no text in a field {field!r}. Name the output's with --output-field")


def print_checked(pairs: Iterable[Pair | Unusable], lang: str | None, as_json: bool) -> Counter[str]:
    """Counts the pairs by status. One that cannot be checked is `failed`, and the others go on."""
    counts: Counter[str] = Counter()
    for given in pairs:
        pair = _admitted(given, lang) if isinstance(given, Pair) else given
        if isinstance(pair, Unusable):
            counts["failed"] += 1
            record: dict[str, object] = {"id": pair.id, "status": "failed", "error": pair.reason}
            print(as_line(record) if as_json else harmless(f"{pair.id}: failed: {pair.reason}"))
            continue
        source = pair.source
        found = api.check(source.text, pair.output, lang=source.lang, title=source.title or "")
        counts[found.status] += 1
        record = {"id": source.id, "lang": source.lang, "original": source.text, "text": pair.output}
        print(as_line(record | as_record(found)) if as_json else "\n".join(_described(pair, found)), flush=True)
    if not counts:
        raise PlainpressError("there are no pairs to check")
    return counts


def _admitted(pair: Pair, lang: str | None) -> Pair | Unusable:
    source = pair.source
    if max(len(source.text), len(pair.output)) > MAX_ARTICLE_CHARACTERS:
        return Unusable(source.id, f"a text may have at most {MAX_ARTICLE_CHARACTERS:,} characters")
    if not any(map(str.isalpha, source.text)):
        return Unusable(source.id, "the source has no words")
    code = language_code(source.lang or lang or detect_language(source.text))
    if code not in supported_codes():
        return Unusable(source.id, f"its language is {code!r}; plainpress supports {', '.join(supported_codes())}")
    return Pair(replace(source, lang=code), pair.output)


def _described(pair: Pair, found: Comparison) -> Iterator[str]:
    yield harmless(f"{pair.source.id}: {found.status}, risk {found.risk:.2f}")
    for flag in found.flags:
        yield f"  {describe(flag)}"
        for side, text, spans in (("source", pair.source.text, flag.source), ("output", pair.output, flag.output)):
            if quoted := " … ".join(" ".join(text[start:end].split()) for start, end in spans or ()):
                yield harmless(f"    {side}: {quoted[:_MOST_QUOTED]}{' …' * (len(quoted) > _MOST_QUOTED)}")
