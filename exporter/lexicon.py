"""`make lexicon`: writes out every inflected form of each lexicon's words, so that a job needs no inflection library.

English forms come from lemminflect, German nouns from german-nouns, and Portuguese verbs from verbecc. The lexicons
give the other principal forms themselves.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeAlias

from plainpress.tasks.analysis.frequency import zipf
from plainpress.tasks.language_codes import LANGUAGES_FOLDER
from plainpress.tasks.languages.data import FORMS, LEXICON, read_rows

Paradigm: TypeAlias = dict[tuple[str, str], str]  # by a name for the slot, and the use that the parse must show

_ENGLISH = {
    "noun": {"NN": "", "NNS": ""},
    "verb": {"VB": "", "VBZ": "", "VBG": "", "VBD": "finite", "VBN": "participle"},
}
_GERMAN_ENDINGS = ("", "e", "em", "en", "er", "es")
_PORTUGUESE_TENSES = {
    "indicativo": ("presente", "pretérito-perfeito", "pretérito-imperfeito", "futuro-do-presente"),
    "condicional": ("futuro-do-pretérito",),
    "subjuntivo": ("presente", "pretérito-imperfeito", "futuro"),
}
_THIRD_PERSONS = (2, 5)
_COMMONER = 0.7  # on the Zipf scale. A form so much commoner than its easy one is probably another word too


def _english(word: str, pos: str) -> Paradigm:
    from lemminflect import getInflection

    if pos not in _ENGLISH:
        return {("", ""): word}
    words = word.split()
    head = 0 if pos == "verb" else len(words) - 1
    forms = {(tag, use): getInflection(words[head], tag) for tag, use in _ENGLISH[pos].items()}
    # Of a noun that may be uncountable, the first plural is the singular itself.
    chosen = {
        slot: next((each for each in found if each != words[head]), found[0]) if slot[0] == "NNS" else found[0]
        for slot, found in forms.items()
        if found
    }
    return {slot: " ".join([*words[:head], form, *words[head + 1 :]]) for slot, form in chosen.items()}


def _german(word: str, pos: str) -> Paradigm:
    if pos == "adj":
        return {(ending, ""): (word.removesuffix("e") if ending else word) + ending for ending in _GERMAN_ENDINGS}
    if pos == "noun":
        return _german_noun(word)
    if pos != "verb":
        return {("", ""): word}
    infinitive, present, past, participle = word.split(",")
    plural = past + ("n" if past.endswith("e") else "en")
    finite = {"present": present, "past": past, "past plural": plural}
    return {(slot, "finite"): form for slot, form in finite.items()} | {
        ("infinitive", ""): infinitive,
        ("participle", "participle"): participle,
    }


def _german_noun(word: str) -> Paradigm:
    """The gender is part of the slot, so that no article must change. A slot with rival forms is left out."""
    found = defaultdict(set)
    for entry in _german_nouns()[word]:
        gender = entry.get("genus") or entry.get("genus 1")
        for name, form in entry["flexion"].items() if entry["lemma"] == word and gender else ():
            if "*" not in name:  # which marks a rarer variant
                found[" ".join([*name.split()[:2], gender]), ""].add(form)
    return {slot: forms.pop() for slot, forms in found.items() if len(forms) == 1}


def _portuguese(word: str, pos: str) -> Paradigm:
    if pos != "verb":
        return {(str(slot), ""): form for slot, form in enumerate(word.split(","))}
    moods = _conjugator().conjugate(word, conjugate_pronouns=False)["moods"]
    finite = {
        (f"{mood} {tense} {person}", "finite"): moods[mood][tense][person].split()[-1]
        for mood, tenses in _PORTUGUESE_TENSES.items()
        for tense in tenses
        for person in _THIRD_PERSONS
    }
    participle = moods["particípio"]["particípio"][0]
    endings = ("o", "a", "os", "as") if participle.endswith(("do", "to")) else ()  # others are not the usual ones
    participles = {(ending, "participle"): participle[:-1] + ending for ending in endings}
    return finite | participles | {("infinitive", "infinitive"): word, ("gerund", ""): moods["gerúndio"]["gerúndio"][0]}


@cache
def _german_nouns() -> Any:
    from german_nouns.lookup import Nouns

    return Nouns()


@cache
def _conjugator() -> Any:
    from verbecc import Conjugator

    return Conjugator(lang="pt")


def forms(code: str, inflect: Callable[[str, str], Paradigm]) -> Iterator[str]:
    """A form is left out if it has two easy forms that no parse tells apart, as German cases often do."""
    for hard, pos, easy in read_rows(code, LEXICON, 3):
        hard_forms, easy_forms = inflect(hard, pos), inflect(easy, pos)
        by_form: dict[str, dict[str, set[str | None]]] = defaultdict(lambda: defaultdict(set))
        for slot, form in hard_forms.items():
            by_form[form][slot[1]].add(easy_forms.get(slot))
        for form, by_use in by_form.items():
            is_one = len(set.union(*by_use.values())) == 1 and set(by_use) != {"participle"}
            for use, found in {"": set.union(*by_use.values())}.items() if is_one else by_use.items():
                easy_form = found.pop() if len(found) == 1 and (use or is_one) else None
                if easy_form and easy_form != form and zipf(form, code) < zipf(easy_form.split()[0], code) + _COMMONER:
                    yield f"{form}|{easy_form}|{pos}|{use}|{hard.partition(',')[0]}"


if __name__ == "__main__":
    for language, inflector in {"en": _english, "de": _german, "pt": _portuguese}.items():
        rows = ["# Written by `make lexicon` from lexicon.txt. Do not edit.", *forms(language, inflector)]
        (LANGUAGES_FOLDER / language / FORMS).write_text("\n".join(rows) + "\n", "utf-8")
