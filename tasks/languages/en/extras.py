"""English bylines, credits, pointers, and brackets that hold no fact."""

import re

from plainpress.tasks.interfaces.lexicon import Extras
from plainpress.tasks.languages.word_lists import NAMES, phrases

_SIZE = r"\d[\d,.]*(?:m|bn| [mb]illion| trillion)?"
_SUM = rf"(?:(?:US)?[£$€]{_SIZE}|{_SIZE} euros)"
_AMOUNT = rf"(?:([£$€]){_SIZE}|\d(?:m|bn| [mb]illion)? (euros|yen))"

EXTRAS = Extras(
    credit=phrases(rf"""
        \(?(?:photo|photograph|picture|image)s?(?: credit)?(?::| by){NAMES}, credits?:{NAMES}, ©(?: \d+)?{NAMES},
        \(?(?:additional )?reporting by{NAMES},
        (?:written )?by (?-i:(?:[A-Z][\w.'’-]* ){{1,3}}[A-Z][\w'’-]+)(?:(?:,| and| \|)[^.,]{{0,60}})?
    """),
    pointer=phrases(r"""
        read more (?:about|on|here|from), click here, follow us on, (?:sign up|subscribe) (?:here|(?:to|for) our)
    """),
    teaser=re.compile(r"(?:read (?:more|also|next)|related(?: \w+)?|see also):", re.IGNORECASE),
    asides=[
        re.compile(r"(?P<aside> \((?:pictured(?: (?:left|right|above|below|centre))?|(?:see|click) [^()]{1,40})\))"),
        # The same sum in another currency. In the same currency it would be another figure, such as last year's.
        re.compile(rf"{_AMOUNT}(?P<aside> \((?![^()]*(?:\1|\2)){_SUM}(?:[;,] {_SUM})?\))"),
    ],
)
