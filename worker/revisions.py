"""The hashes that say which source and which text a decision is about. They are stored, so they must never change."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any


def source_hash(record: Mapping[str, Any]) -> str:
    """White space does not count, so that another export or reader of the same words leaves a decision in force."""
    return hash_of([" ".join((record[name] or "").split()) for name in ("title", "original")])


def revision_of(record: Mapping[str, Any]) -> str:
    """It begins with a letter, so that a spreadsheet never takes it for a number."""
    text = [record.get("easy_title") or "", record["text"]]
    return f"r{hash_of([record['id'], record['level'] or '', source_hash(record), *text])}"


def hash_of(values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:20]
