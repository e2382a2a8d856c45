"""Finite forms of English participles."""

from plainpress.tasks.analysis.frequency import zipf
from plainpress.tasks.languages.word_lists import word_map

_IRREGULAR = word_map("""
    saying=said making=made meaning=meant bringing=brought telling=told winning=won beating=beat becoming=became
    taking=took giving=gave getting=got going=went coming=came leaving=left losing=lost finding=found holding=held
    leading=led falling=fell rising=rose seeing=saw selling=sold buying=bought paying=paid meeting=met running=ran
    hitting=hit cutting=cut putting=put setting=set quitting=quit spending=spent sending=sent keeping=kept
    breaking=broke writing=wrote speaking=spoke throwing=threw drawing=drew withdrawing=withdrew striking=struck
    catching=caught building=built growing=grew hearing=heard undergoing=underwent overcoming=overcame dying=died
    beginning=began choosing=chose driving=drove flying=flew standing=stood stealing=stole shooting=shot
""")
_UNSURE = frozenset({"being", "having", "doing", "singing", "lying", "ringing", "seeding", "feeding", "reading"})
_LEAST_ZIPF = 3  # "hurted" and "bited" are rarer than this


def simple_past(participle: str) -> str | None:
    """ "dropped" for "dropping", or None where that is not sure."""
    if participle in _IRREGULAR:
        return _IRREGULAR[participle]
    if participle in _UNSURE or not participle.endswith("ing"):
        return None
    stem = participle.removesuffix("ing")
    if stem.endswith("y") and stem[-2:-1] not in "aeiou":
        stem = f"{stem[:-1]}i"
    past = f"{stem.removesuffix('e')}ed" if not stem.endswith("ee") else f"{stem}d"
    return past if len(past) > 4 and zipf(past, "en") >= _LEAST_ZIPF else None
