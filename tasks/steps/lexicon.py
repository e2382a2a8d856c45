"""Easier words from a language's lexicon. The parse tells a word's part of speech and its form."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from plainpress.tasks.analysis.frequency import zipf
from plainpress.tasks.analysis.syntax import feature, has_word
from plainpress.tasks.interfaces.grammar import Grammar
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.languages.data import FORMS, LEXICON, read_rows
from plainpress.tasks.text.passage import LETTERS, Passage

if TYPE_CHECKING:
    from spacy.tokens import Token

_NEAR = 4  # words on each side
_SHORT = 2  # letters
_POS = {"noun": ("NOUN",), "verb": ("VERB", "AUX"), "adj": ("ADJ",), "adv": ("ADV", "ADJ", "ADP", "SCONJ", "CCONJ")}
_RARER_THAN_KNOWN = 1  # on the Zipf scale. A word that the level only just knows is replaced too


class Swap(NamedTuple):
    hard: str
    easy: str


@dataclass(frozen=True)
class _Form:
    easy: str
    pos: str
    use: str  # "finite", "participle" or "infinitive", where the hard form alone does not tell
    keep: tuple[str, ...]  # beginnings of words near which it stays
    only: tuple[str, ...]  # if any, it is replaced only near one of these


@cache
def load_lexicon(language: Language) -> Lexicon:
    return Lexicon(language)


class Lexicon:
    def __init__(self, language: Language) -> None:
        self._language = language
        contexts = {
            (hard.partition(",")[0], pos): [tuple(filter(None, each.casefold().split(","))) for each in (keep, only)]
            for hard, pos, _, keep, only in read_rows(language.code, LEXICON, 5)
        }
        self._forms: dict[str, list[_Form]] = defaultdict(list)
        for hard, easy, pos, use, lemma in read_rows(language.code, FORMS, 5):
            self._forms[hard].append(_Form(easy, pos, use, *contexts[lemma, pos]))

    def may_apply(self, sentence: Passage, profile: Profile) -> bool:
        """Whether a parse is worth its time."""
        words = enumerate(LETTERS.finditer(sentence.text))
        return any(
            self._forms_of(word[0], at == 0, profile) and not sentence.quotation_at(word.start()) for at, word in words
        )

    def swaps(
        self, sentence: ParsedSentence, profile: Profile, *, with_verbs: bool = True
    ) -> Iterator[tuple[int, Swap]]:
        """Each with the offset in the article at which its word starts."""
        for token in sentence.doc:
            fitting = {
                form.easy
                for form in self._forms_of(token.text, token.i == 0, profile)
                if (with_verbs or form.pos != "verb") and self._fits(form, token)
            }
            if len(fitting) == 1:
                yield sentence.passage.origins[token.idx], Swap(token.text, fitting.pop())

    def _forms_of(self, word: str, opens: bool, profile: Profile) -> list[_Form]:
        forms = self._forms.get(word) or (self._forms.get(word.lower(), []) if opens and word.istitle() else [])
        is_wanted = profile.replaces_formal_words or (
            profile.replaces_rare_words
            and forms
            and zipf(word, self._language.code) < profile.known_from_zipf + _RARER_THAN_KNOWN
        )
        return forms if is_wanted else []

    def _fits(self, form: _Form, token: Token) -> bool:
        doc, language = token.doc, self._language
        is_adverbial = form.pos == "adj" and token.tag_ == "ADJD"  # German adjectives are adverbs too
        if not (token.pos_ in _POS[form.pos] or is_adverbial) or (token.ent_type_ and token.text[0].isupper()):
            return False
        start, end = token.idx, token.idx + len(token)
        if "-" in (doc.text[start - 1 : start], doc.text[end : end + 1]):
            return False
        if form.pos in ("adj", "adv") and token.i and token.nbor(-1).lower_ in language.wording.comparatives:
            return False  # "more rapid" is not "more quick"
        around = [word for word in doc[max(0, token.i - _NEAR) : token.i + _NEAR + 1] if word != token]
        near = [word.lower_ for word in around]
        cues = [word.lower_ for word in around if feature(word, "PronType") != "Rel"]  # "relata a festa que deu"
        if _has_any([*near, token.lower_], form.keep) or (form.only and not _has_any(cues, form.only)):
            return False
        easy = form.easy.casefold()
        if any(word.startswith(easy[: max(4, len(easy) - 2)]) for word in near) or has_word(doc, [easy]):
            return False  # "help and assistance" is not "help and help"
        use = _use_of(token, language.grammar) if form.pos == "verb" else ""
        return use is not None and form.use in ("", use)


def _has_any(words: list[str], beginnings: tuple[str, ...]) -> bool:
    """A short one, such as "de", must be the whole word."""
    return any(word == each or (len(each) > _SHORT and word.startswith(each)) for word in words for each in beginnings)


def _use_of(verb: Token, grammar: Grammar) -> str | None:
    """None where the tag and the clause disagree, or the verb stands for an adjective or has a particle."""
    if grammar.role(verb) == "modifier" or any(child.dep_ in ("prt", "svp") for child in verb.children):
        return None
    has_auxiliary = grammar.child(verb, "auxiliary") is not None or (
        verb.head != verb and verb.head.pos_ == "AUX" and verb.dep_ in ("oc", "pd")
    )
    if grammar.is_finite(verb):
        has_subject = grammar.subject_of(verb) is not None or not grammar.needs_subject
        return "finite" if has_subject and not grammar.child(verb, "auxiliary") else "other"
    forms = verb.morph.get("VerbForm", [])
    return "participle" if "Part" in forms and has_auxiliary else "infinitive" if "Inf" in forms else "other"
