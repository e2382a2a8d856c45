"""plainpress makes news easier to read. What this module exports is the public API.

>>> import plainpress
>>> print(plainpress.simplify(text, level="A2").text)
"""

from plainpress.api import check, simplify, split, stream
from plainpress.jobs import Job, submit
from plainpress.tasks.article import Article
from plainpress.tasks.errors import AnswersAwaitedError, PlainpressError
from plainpress.tasks.result import Block, Comparison, Explanation, Flag, Result, Sentence
from plainpress.tasks.settings import Settings
from plainpress.worker.fleet.status import JobStatus
from plainpress.worker.input.options import InputOptions

__all__ = [
    "AnswersAwaitedError",
    "Article",
    "Block",
    "Comparison",
    "Explanation",
    "Flag",
    "InputOptions",
    "Job",
    "JobStatus",
    "PlainpressError",
    "Result",
    "Sentence",
    "Settings",
    "check",
    "simplify",
    "split",
    "stream",
    "submit",
]
