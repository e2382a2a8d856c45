"""Finding things in XML by their local names: agencies differ in their namespaces, and some use none."""

from typing import Any

from plainpress.worker.input.readers.markup import one_line

Element = Any  # lxml's

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def name_of(element: Element) -> str:
    return str(element.tag.rpartition("}")[2])


def all_at(element: Element, path: str) -> list[Element]:
    return list(element.iterfind("/".join(f"{{*}}{step}" for step in path.split("/"))))


def text_of(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext())


def text_at(element: Element, path: str) -> str | None:
    """Of the first that has any. A path may end in @attribute."""
    path, _, attribute = path.partition("/@")
    values = (each.get(attribute) if attribute else text_of(each) for each in all_at(element, path))
    return next(filter(None, map(one_line, values)), None)


def own_language(*elements: Element) -> str | None:
    """The first xml:lang that stands on one of these."""
    return next(filter(None, (each.get(_LANG) for each in elements)), None)


def language_of(element: Element) -> str | None:
    """xml:lang is inherited."""
    return own_language(element, *element.iterancestors())
