"""A record of named fields as an article: from JSON, a table, front matter or a stream."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from plainpress.tasks.article import Article
from plainpress.tasks.errors import PlainpressError
from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.readers.body import Body
from plainpress.worker.input.readers.database_values import is_null, is_password, truth_of
from plainpress.worker.input.readers.entries import Skipped
from plainpress.worker.input.readers.items import HELD_BACK, Item
from plainpress.worker.input.readers.markup import from_field, plain
from plainpress.worker.metadata import NESTS

Path = tuple[str, ...]

# Without case, spaces, hyphens or underscores. Where a record has several, the first that is filled counts.
USUAL_NAMES = {
    "text": "text body content articlebody bodyhtml bodytext fulltext articletext postcontent maintext contenthtml "
    "contenttext content:encoded html inhalt volltext artikeltext texto conteudo conteúdo corpo",
    "id": "id articleid postid docid storyid guid uuid uri",
    "title": "title headline posttitle titel überschrift schlagzeile título titulo manchete",
    "lang": "lang language locale languagecode inlanguage sprache idioma língua",
    "level": "level",
    "task": "task",
}
_HOLDING_BACK = {
    "status": "status pubstatus poststatus state visibility",
    "draft": "draft isdraft unpublished private isprivate entwurf rascunho",
    "deleted": "deleted isdeleted",
    "published": "published ispublished veröffentlicht veroeffentlicht publicado publicada",
    "password": "password postpassword passwort senha",
}
_OTHER_NAMES = {"embargo": "embargo embargoed embargoeduntil", "version": "version"}
_ROLES = {name: role for role, names in (USUAL_NAMES | _HOLDING_BACK | _OTHER_NAMES).items() for name in names.split()}
_RANKS = {name: rank for rank, name in enumerate(_ROLES)}
_WRAPPED = ("rendered", "html", "value", "text")  # {"content": {"rendered": "…"}}
_NO_LANGUAGE = ("und", "unknown", "-")
_SEPARATORS = re.compile(r"[\s_-]+")


class NoBodyError(ValueError):
    def __init__(self, options: InputOptions, seen: Iterable[str]) -> None:
        wanted = f"no field {options.text_field!r}" if options.text_field else "no field with a usual name for the body"
        super().__init__(f"{wanted}; the fields are {listed(seen)}. Name the body's with --text-field")


def listed(names: Iterable[str]) -> str:
    return ", ".join(name[:40] for name in list(dict.fromkeys(names))[:60]) or "none"


@lru_cache(maxsize=4096)
def simplified(name: str) -> str:
    return _SEPARATORS.sub("", name.casefold())


def chosen(options: InputOptions, role: str) -> str | None:
    name: str | None = getattr(options, f"{role}_field", None)
    return name


def field_names(record: Mapping[str, Any]) -> list[str]:
    """With the dotted paths of those one step further in."""
    nested = (f"{name}.{inner}" for name, value in record.items() if isinstance(value, dict) for inner in value)
    return [*record, *nested]


def check_fields(records: Sequence[Mapping[str, Any]], options: InputOptions, file: str) -> None:
    """Stops the job if none of a file's first records has a body, or a field that an option names."""
    seen = [name for record in records for name in field_names(record)]
    if not any(_Fields(record, options).paths("text") for record in records):
        raise PlainpressError(f"{file} has {NoBodyError(options, seen)}")
    for role in ("id", "title", "lang"):
        if (name := chosen(options, role)) and not any(_Fields(each, options).paths(role) for each in records):
            raise PlainpressError(f"{file} has no field {name!r} for --{role}-field; the fields are {listed(seen)}")


def entry_from(record: Mapping[str, Any], options: InputOptions, spare_id: str = "") -> Article | Skipped:
    """Raises ValueError for a record that is no article."""
    fields = _Fields(record, options)
    if held := fields.held_back():
        return held.entry(spare_id or "unnamed")
    if not fields.paths("text"):
        raise NoBodyError(options, field_names(record))
    text, own = fields.take("text"), {role: fields.take(role) for role in USUAL_NAMES if role != "text"}
    if (own["lang"] or "").strip().lower() in _NO_LANGUAGE:
        own["lang"] = None
    own = {role: value if role == "title" else value.strip() for role, value in own.items() if value and value.strip()}
    body = from_field(text or "")
    return Article(body.text, meta=fields.rest, blocks=body.article_blocks, **own)  # type: ignore[arg-type]


def own_id(record: Mapping[str, Any], options: InputOptions) -> str:
    try:
        return (_Fields(record, options).take("id") or "").strip()
    except ValueError:
        return ""


class _Fields:
    def __init__(self, record: Mapping[str, Any], options: InputOptions) -> None:
        self._record, self._options, self.rest = record, options, dict(record)
        known: dict[str, Path] = {}
        for name, value in record.items():
            if isinstance(value, dict) and simplified(name) in NESTS:
                known |= {simplified(inner): (name, inner) for inner in value if simplified(inner) != "id"}
        known |= {simplified(name): (name,) for name in reversed(list(record))}
        self._usual: dict[str, list[Path]] = {}  # by role
        for name in sorted(known.keys() & _RANKS.keys(), key=_RANKS.__getitem__):
            self._usual.setdefault(_ROLES[name], []).append(known[name])

    def paths(self, role: str) -> list[Path]:
        if name := chosen(self._options, role):
            return [path] if (path := _path_to(name, self._record)) else []
        paths = self._usual.get(role, [])
        return paths if role in ("text", "title", "lang") else [path for path in paths if len(path) == 1]

    def take(self, role: str) -> str | None:
        """The first filled field for the role, which then leaves `rest`."""
        if not (paths := self.paths(role)):
            return None
        for path in (*paths, paths[0]):  # if none is filled, the first counts
            if is_null(value := self._value(path), may_be_a_word=role in ("id", "title")):
                value = None
            elif value not in ("", []):
                break
        self.rest = _without(self.rest, path)
        return value if isinstance(value, str) else _as_text(value, ".".join(path), is_body=role == "text")

    def held_back(self) -> Item | None:
        """A free-form record may mean anything by `status`, so only the well-known values count."""
        if self._usual.keys().isdisjoint(_HOLDING_BACK):
            return None
        statuses = [str(value).strip().lower().removeprefix("stat:") for value in self._values("status")]
        statuses += ["draft"] * (True in map(truth_of, self._values("draft")))
        statuses += ["deleted"] * (True in map(truth_of, self._values("deleted")))
        statuses += ["unpublished"] * (False in map(truth_of, self._values("published")))
        embargo = next((each for each in self._values("embargo") if each and truth_of(each) is not False), None)
        status = next((each for each in statuses if each in HELD_BACK and not (each == "embargoed" and embargo)), None)
        is_protected = any(map(is_password, self._values("password")))
        if not status and not is_protected:
            return None
        version = next(iter(self._values("version")), None)
        named = own_id(self._record, self._options)
        return Item(id=named, body=Body(), status=status, is_protected=is_protected, version=version, embargo=embargo)

    def _values(self, role: str) -> list[Any]:
        return [value for value in map(self._value, self._usual.get(role, ())) if not is_null(value)]

    def _value(self, path: Path) -> Any:
        value: Any = self._record
        for step in path:
            value = value[int(step) if isinstance(value, list) else step]
        return value


def _path_to(name: str, value: Any) -> Path | None:
    """A field's own name may have dots in it. A number picks from a list."""
    if not isinstance(value, dict | list):
        return None
    inside = value if isinstance(value, dict) else {str(number): each for number, each in enumerate(value)}
    keys = {simplified(key): key for key in inside} | {key: key for key in inside}
    first, _, rest = name.partition(".")
    if key := keys.get(name, keys.get(simplified(name))):
        return (key,)
    key = keys.get(first, keys.get(simplified(first)))
    return (key, *path) if key and rest and (path := _path_to(rest, inside[key])) else None


def _without(value: Any, path: Path) -> Any:
    if not path:
        return None
    if isinstance(value, list):
        return [_without(each, path[1:]) if str(at) == path[0] else each for at, each in enumerate(value)]
    if len(path) == 1:
        return {name: each for name, each in value.items() if name != path[0]}
    return value | {path[0]: _without(value.get(path[0]), path[1:])}


def _as_text(value: Any, name: str, *, is_body: bool) -> str | None:
    if isinstance(value, dict) and (keys := [key for key in _WRAPPED if isinstance(value.get(key), str)]):
        return str(value[keys[0]] if is_body else plain(value[keys[0]]))
    if isinstance(value, list) and (is_body or len(value) < 2) and all(isinstance(each, str) for each in value):
        return "\n\n".join(value)
    if isinstance(value, dict | list | bool):
        raise ValueError(f"`{name}` must be a string, not a {type(value).__name__}")
    is_whole = isinstance(value, float) and value.is_integer()  # as pandas writes ids once one is missing
    return None if value is None else str(int(value) if is_whole else value)
