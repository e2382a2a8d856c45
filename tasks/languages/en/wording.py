"""Easier English words."""

import re

from plainpress.tasks.interfaces.lexicon import Wording
from plainpress.tasks.languages.en.sentences import FUNCTION_WORDS
from plainpress.tasks.languages.word_lists import any_of, contexts, phrases, replacements, rewrites, words

_SUM = r"(?:US)?[£$€]\d[\d,.]*"
_VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|eu|one\b)[aeiou]|hour|honest|honou?r|heir", re.IGNORECASE)
_FIGURE = r"(?:[£$€]|\d|(?:half|one|two|three|four|five|six|seven|eight|nine|ten|twenty)\b)"
_PHRASE_BEGINS = rf"(?:^|[\d,] |{any_of(FUNCTION_WORDS)} )"
_PHRASE_ENDS = rf"(?:[.,;:!?)]|$| {any_of(FUNCTION_WORDS - {'of', 'and', 'or'} | {'said', 'says', 'told'})})"
_WHOLE_PHRASE = f"{_PHRASE_BEGINS}⟦.*⟧{_PHRASE_ENDS}"
_AFTER_VERB_OR_SUBJECT = rf"{any_of(words('is are was were be been being has have had he she it they we who'))} "


def _article_before(article: str, word: str) -> str:
    if article.lower() not in ("a", "an"):
        return article
    return article[0] + ("n" if _VOWEL_SOUND.match(word) else "")


def _inflect_like(form: str, term: str, replacement: str) -> str | None:
    """Only where every reading of the form, as a noun or as a verb, gives the same."""
    from lemminflect import getAllInflections, getInflection

    *before, last = replacement.split()
    tags = [tag for tag, forms in getAllInflections(term).items() if form.lower() in forms]
    tags = ["NNS"] if "NNS" in tags or (not tags and form.endswith("s")) else tags
    found = {getInflection(last, tag)[:1] for tag in tags}
    is_sure = len(found) == 1 and all(found) and (tags == ["NNS"] or not before) and " " not in term
    return " ".join([*before, *found.pop()]) if is_sure else None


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
        deteriorating=worsening; relocate=move; relocated=moved; relocating=moving; incarcerated=jailed;
        opted to=decided to; pledged to=promised to;
        physician=doctor; physicians=doctors; automobile=car; automobiles=cars; beverage=drink; beverages=drinks;
        fatalities=deaths; remuneration=pay; motorist=driver; motorists=drivers;
        hazardous=dangerous; perilous=dangerous; renowned=famous; lengthy=long; inexpensive=cheap; erroneous=wrong;
        Nevertheless,=Even so,; Nonetheless,=Even so,; Furthermore,=Also,; Moreover,=Also,; Additionally,=Also,;
        Consequently,=As a result,
    """),
    formal=replacements("""
        However,=But; in order to=to; additional=extra; assistance=help; frequently=often; rapidly=quickly;
        primarily=mainly; merely=only; solely=only; currently=now; enormous=huge; wealthy=rich;
        wealthier=richer; wealthiest=richest; the remainder of=the rest of;
        identical to=the same as; virtually all=almost all;
        virtually every=almost every; virtually no=almost no; virtually impossible=almost impossible;
        purchased=bought; to purchase=to buy; to obtain=to get; constructed=built;
        permitted=allowed; prohibited=banned; occurred=happened; attempted to=tried to; attempting to=trying to;
        ensure that=make sure that; ensures that=makes sure that; ensuring that=making sure that;
        participate in=take part in; participates in=takes part in; participating in=taking part in;
        stated that=said that
    """),
    contexts=contexts(
        {
            # A noun with a word before or after it may be part of a fixed term: "physician associate".
            "physician, automobile, beverage, remuneration, motorist, assistance": _WHOLE_PHRASE,
            "physicians, automobiles, beverages, fatalities, motorists": rf"{_PHRASE_BEGINS}⟦.*⟧(?! [A-Z])",
            "hazardous": rf"⟧{_PHRASE_ENDS}",  # "hazardous waste"
            "additional": rf"⟧ (?:{_FIGURE}|(?:costs?|money|funds|funding|staff|jobs|help|work|people)\b)",
            "approximately": rf"⟧ {_FIGURE}",
            "in excess of": rf"(?<!well )(?<!far )⟦.*⟧ {_FIGURE}",
            "in the event that": "(?:^|, )⟦",
            "However,": "^⟦",
            "ascertain": "⟧ (?:wh|if|how)",
            "incarcerated, constructed, purchased": rf"{_AFTER_VERB_OR_SUBJECT}⟦",  # "socially constructed"
            "permitted": "⟧ to ",  # "permitted development"
            "prohibited": rf"⟧{_PHRASE_ENDS}",
            "solely": rf"⟧{_PHRASE_ENDS}",
            "to purchase, to obtain": rf"⟧ (?:{_FIGURE}|(?:an?|the|new|more|its|his|her|their)\b)",
            "pledged to, opted to": r"⟧ (?!(?:an?|the|its|his|her|their|them|charity|banks?)\b)[a-z]",
            "in order to": r"(?<!is )(?<!was )(?<!be )(?<!put )⟦",
        }
    ),
    exceptions=[
        *(f"{word} numerous" for word in ("more", "most", "less", "too", "so", "as", "very")),
        *(f"{word} currently" for word in ("not", "now")),
        "occurred to",
        "occurred naturally",
        "not merely",
        "not solely",
        "frequently asked",
        "of assistance",
    ],
    rewrites=rewrites(
        (r"(?<=\d)(?:m|bn)[-–](?:US)?[£$€]?\d[\d,.]*(?:m|bn)\b", r"\g<0>"),  # keeps the next three off half a range
        (rf"({_SUM})m\b(?!-)", r"\1 million"),
        (r"(?<=\d)bn\b(?!-)", " billion"),
        (r"(?<=\d)m(?= (?:euros|dollars|pounds|yen|people|copies)\b)", " million"),
        (r"(?<=\d)(?<!\b1) ?mph\b", " miles an hour"),
        (r"(?<=\d)(?<!\b1) ?km(?= (?:from|away|of|long|wide|north|south|east|west)\b|[,.])", " kilometres"),
        (r"(?:(?<=, )|(?<=\())e\.g\.", "for example"),
        (r"\bi\.e\.,?(?= )", "that is,"),
        (r"\bapprox\.(?= \d)", "about"),
        (r"(?<=\w )vs\.?(?= \w)", "versus"),
    ),
    first_person=phrases("(?-i:I), (?-i:[Ww]e), me, my, our"),
    comparatives=words("more most"),
    inflect_like=_inflect_like,
    article_before=_article_before,
)
