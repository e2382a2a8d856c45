"""A closing relative clause without a comma, on a noun with "um" or "uma".

Before: O clube comprou no ano passado um ônibus que leva sessenta pessoas.
After:  O clube comprou no ano passado um ônibus. Esse ônibus leva sessenta pessoas.
"""

from __future__ import annotations

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import end_of, feature, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.pt import relatives
from plainpress.tasks.languages.pt.clauses import is_run_on, only_verb, opening_verb, own_verb
from plainpress.tasks.languages.pt.grammar import GRAMMAR, is_plural
from plainpress.tasks.languages.shared.clauses import split_before
from plainpress.tasks.languages.word_lists import phrases

_TIME = phrases(r"\w+-feira, sábado, domingo, ontem, hoje, manhã, tarde, noite, madrugada, após, durante, quando")
_UNREAL = phrases(
    r"quer\w*, procur\w+, busc\w+, precis\w+, defend\w+, ped\w+, exig\w+, falta\w*, como, só, apenas, trata-se, graças"
)


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    for pronoun in doc[4:-4]:
        noun = relatives.indefinite_before(pronoun)
        rest, main = doc[pronoun.i + 1 : end_of(doc)], doc[: pronoun.i]
        if noun is None or (verb := opening_verb(rest)) is None or (own := only_verb(main)) is None:
            continue
        if is_plural(verb) or feature(verb, "Mood") != "Ind" or not GRAMMAR.has_free_subject(pronoun, verb):
            continue
        # What somebody seeks or plans may not exist, and "é um ônibus" says nothing without its clause.
        is_real = not any(feature(token, "VerbForm") in ("Inf", "Ger") for token in main) and not _UNREAL.search(
            main.text
        )
        is_predicate = any(GRAMMAR.role(child) == "auxiliary" for child in noun.children) or noun.nbor(-2).pos_ == "AUX"
        joints = (token for token in rest if token.lower_ in ("e", "mas"))
        resumes = any(map(is_pause, rest)) or any(own_verb(doc[t.i + 1 :]) or t.nbor().pos_ == "DET" for t in joints)
        resumes |= GRAMMAR.is_past(own) and not GRAMMAR.is_past(verb) and bool(_TIME.search(rest.text))
        is_predicate |= any(map(is_pause, doc[noun.i - 3 : noun.i]))  # an apposition says as little
        is_predicate |= own.lower_ in ("é", "era", "foi", "será") and own.head.pos_ != "VERB"
        resumes |= any(t.lower_ == "para" and feature(t.nbor(), "VerbForm") == "Inf" for t in rest)  # whose aim?
        if is_real and not is_predicate and not resumes and own.i < noun.i and not is_run_on(doc):
            yield split_before(pronoun, ("essa" if noun.nbor(-1).lower_.endswith("a") else "esse", noun, rest))
