"""Why the guard refuses an edit. docs/splitter.md explains each."""

from typing import Literal

Reason = Literal[
    "content-lost",
    "content-invented",
    "content-repeated",
    "link-lost",
    "quotation",
    "name-or-amount",
    "list",
    "restrictive-clause",
    "pronoun",
    "attribution",
    "scope",
    "fragment",
]
