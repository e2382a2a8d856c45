"""Easier English words."""

import re

from plainpress.tasks.interfaces.lexicon import Wording
from plainpress.tasks.languages.word_lists import replacements, rewrites

_SUM = r"(?:US)?[£$€]\d[\d,.]*"
_AMOUNT = rf"(?:{_SUM}(?:m|bn| [mb]illion| trillion)?|\d[\d,.]*(?:m|bn| [mb]illion)? euros)"
_VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|eu|one\b)[aeiou]|hour|honest|honou?r|heir", re.IGNORECASE)


def _article_before(article: str, word: str) -> str:
    if article.lower() not in ("a", "an"):
        return article
    return article[0] + ("n" if _VOWEL_SOUND.match(word) else "")


WORDING = Wording(
    rare=replacements("""
        whilst=while; amongst=among; albeit=though; thereafter=after that; prior to=before; in excess of=more than;
        in the vicinity of=near; adjacent to=next to; per annum=a year; due to the fact that=because;
        despite the fact that=although; in the event that=if; subsequently=later; predominantly=mainly;
        principally=mainly; swiftly=quickly; approximately=about; numerous=many;
        commence=start; commences=starts; commenced=started; commencing=starting;
        utilise=use; utilises=uses; utilised=used; utilising=using; utilize=use; utilizes=uses; utilized=used;
        utilizing=using; ascertain=find out; comprehend=understand; alleviate=ease; alleviated=eased;
        exacerbate=worsen; exacerbated=worsened; deteriorate=get worse; deteriorated=worsened;
        deteriorating=worsening; relocate=move; relocated=moved; relocating=moving; perished=died;
        apprehended=arrested; incarcerated=jailed; opted to=decided to; vowed to=promised to; pledged to=promised to;
        physician=doctor; physicians=doctors; automobile=car; automobiles=cars; beverage=drink; beverages=drinks;
        fatalities=deaths; remuneration=pay; motorist=driver; motorists=drivers; youngsters=young people;
        hazardous=dangerous; perilous=dangerous; renowned=famous; lengthy=long; inexpensive=cheap; erroneous=wrong;
        Nevertheless,=Even so,; Nonetheless,=Even so,; Furthermore,=Also,; Moreover,=Also,; Additionally,=Also,;
        Consequently,=As a result,
    """),
    formal=replacements("""
        However,=But; in order to=to; additional=extra; assistance=help; frequently=often; rapidly=quickly;
        primarily=mainly; merely=only; solely=only; currently=now; enormous=huge; massive=huge; wealthy=rich;
        wealthier=richer; wealthiest=richest; individuals=people; personnel=staff; the remainder=the rest;
        the majority of the=most of the; identical to=the same as; virtually all=almost all;
        virtually every=almost every; virtually no=almost no; virtually impossible=almost impossible;
        purchased=bought; to purchase=to buy; to obtain=to get; to retain=to keep; constructed=built;
        permitted=allowed; prohibited=banned; prohibit=ban; prohibits=bans; occurred=happened;
        attempted to=tried to; attempting to=trying to;
        ensure that=make sure that; ensures that=makes sure that; ensuring that=making sure that;
        participate in=take part in; participates in=takes part in; participating in=taking part in;
        is able to=can; are able to=can; stated that=said that
    """),
    exceptions=[
        *(f"{word} numerous" for word in ("more", "most", "less", "too", "so", "as", "very")),
        *(f"{word} currently" for word in ("not", "now")),
        "occurred to",
        "not merely",
        "not solely",
        "solely responsible",
        "personnel carrier",
        "personnel carriers",
        "additional to",
        "of assistance",
    ],
    rewrites=rewrites(
        (rf"({_SUM})m\b(?!-)", r"\1 million"),
        (r"(?<=\d)bn\b(?!-)", " billion"),
        (r"(?<=\d)m(?= (?:euros|dollars|pounds|yen|people|copies)\b)", " million"),
        (r"(?<=\d)(?<!\b1) ?mph\b", " miles an hour"),
        (r"(?<=\d)(?<!\b1) ?km(?= (?:from|away|of|long|wide|north|south|east|west)\b|[,.])", " kilometres"),
        (r"\be\.g\.", "for example"),
        (r"\bi\.e\.,?", "that is,"),
        (r"\bapprox\.(?= \d)", "about"),
        (r"\bvs\.?(?= )", "versus"),
    ),
    asides=re.compile(
        rf"(?:(?<=\d)|(?<=\dm)|(?<=\dbn)|(?<=illion)|(?<=euros)|(?<=yen)) \({_AMOUNT}(?:[;,] {_AMOUNT})?\)"
        r"| \((?:pictured|see|click)\b[^()]*\)"
        r"| ([-–—]) (?:including|such as|for example) [^-–—]+ \1(?= [a-z])"
        r"|(?:,| [-–—]) (?:including|such as) (?:[^\s,;:–—-]\S*(?<![,;:]) )*\w+(?=\.$)"
    ),
    article_before=_article_before,
)
