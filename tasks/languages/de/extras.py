"""German bylines, credits, pointers, and brackets that hold no fact."""

import re

from plainpress.tasks.interfaces.lexicon import Extras
from plainpress.tasks.languages.word_lists import NAMES, phrases

EXTRAS = Extras(
    credit=phrases(rf"""
        \(?(?:foto|bild|bildrechte|text|autor(?:in)?)s?:{NAMES}, ©(?: \d+)?{NAMES},
        \((?:[^()]{{2,70}}[,;] )?\d\d?\. ?\d\d?\. ?\d{{4}}\), \((?:apa|dpa|afp|sda|red|reuters)(?:[,/ ]+\w+){{0,3}}\),
        MDR(?: \w+)? \([\w/,\s]+\),
        von (?-i:(?:[A-ZÄÖÜ][\w.-]* ){{1,2}}[A-ZÄÖÜ][\w-]+)(?:(?:,| und){NAMES}(?<!\.))?
    """),
    pointer=phrases("lesen sie (?:auch|mehr|hier), klicken sie hier, mehr dazu lesen sie"),
    teaser=re.compile(r"(?:lesen sie (?:auch|mehr)|mehr zum thema|auch interessant):|dieses thema im ", re.IGNORECASE),
    asides=[
        re.compile(r"(?P<aside> \((?:siehe [^()]{1,40}|im Bild(?: links| rechts)?|Foto|wir berichteten)\))"),
        re.compile(r"(?:Dollar|Pfund|Franken)(?P<aside> \((?:umgerechnet |rund |etwa )*\d[\d.,]* (?:M\w+\.? )?Euro\))"),
    ],
)
