"""Portuguese bylines, credits, pointers, and brackets that hold no fact."""

import re

from plainpress.tasks.interfaces.lexicon import Extras
from plainpress.tasks.languages.word_lists import NAMES, phrases

EXTRAS = Extras(
    credit=phrases(rf"""
        \(?(?:foto|crédito|imagem)s?:{NAMES}, ©(?: \d+)?{NAMES},
        por (?-i:(?:[A-ZÀ-Ý][\w.-]* (?:d[aeo]s? )?){{1,3}}[A-ZÀ-Ý][\w-]+)(?:(?:,| e){NAMES}(?<!\.))?
    """),
    pointer=phrases(r"""
        (?:leia|veja|saiba) mais(?= (?:informações|detalhes|aqui|n[ao]|em)\b|\.), clique aqui,
        assista ao vídeo(?= acima| abaixo|\.)
    """),
    teaser=re.compile(r"(?:leia|veja|saiba) (?:mais|também):|\+\+\+", re.IGNORECASE),
    asides=[
        re.compile(r"(?P<aside> \( ?(?:(?:veja|leia|assista|ouça|saiba|confira|clique) [^()]{1,40}|foto)\))"),
    ],
)
