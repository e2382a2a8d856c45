"""The guard judges a two-way split, whatever proposed it. An unsplit sentence is better than a wrong one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from plainpress.tasks.splitting.split import PAUSES, Split
from plainpress.tasks.splitting.syntax import feature, has_word, is_pause

if TYPE_CHECKING:
    from spacy.tokens import Token

    from plainpress.tasks.parsing import Parsed
    from plainpress.tasks.splitting.grammar import Grammar

Reason = Literal[
    "content-lost",
    "content-invented",
    "content-repeated",
    "link-lost",
    "quotation",
    "name-or-amount",
    "list",
    "restrictive-clause",
    "pronoun",
    "attribution",
    "scope",
    "fragment",
]

_LEAST_PIECE_WORDS = 4


class Case:
    """A split, seen as what became of each token of its source."""

    def __init__(self, sentence: Parsed, split: Split, grammar: Grammar) -> None:
        self.sentence, self.split, self.grammar = sentence, split, grammar
        self.doc, self.cues = sentence.doc, grammar.cues
        self.first, self.second = (
            [word.token for word in piece if word.token is not None] for piece in (split.pieces[0], split.pieces[-1])
        )
        first, second = ({token.i for token in tokens} for tokens in (self.first, self.second))
        self.repeated = [self.doc[index] for index in sorted(first & second)]
        self.dropped = [token for token in self.doc if token.i not in first and token.i not in second]
        self.added = [word.text.lower() for piece in split.pieces for word in piece if word.token is None]
        self.own_second = sorted(second - first)
        # A cut is where the source passes from one piece to the other. The seam is where the first change is.
        self.cuts = [b for a, b in pairwise(sorted(first ^ second)) if (a in first) != (b in first)]
        self.cut = self.cuts[-1] if self.cuts else 0
        self.seam = min([*self.cuts, *(token.i for token in self.dropped)], default=0)
        self.joint = {token.lower_ for token in self.dropped if token.i < self.cut}  # what held the pieces together
        self.joint |= {self.doc[self.cut].lower_} & self.cues.coordinators

    def find(self, cue: re.Pattern[str], start: int = 0, end: int | None = None) -> list[Token]:
        """The first token of each match that starts in this range."""
        spans = (
            self.doc.char_span(*match.span(), alignment_mode="expand")
            for match in cue.finditer(self.sentence.passage.text)
        )
        return [span[0] for span in spans if span and start <= span.start < (len(self.doc) if end is None else end)]

    @property
    def is_contrast(self) -> bool:
        return bool(self.joint & self.cues.contrasts)

    @property
    def repeats_speaker(self) -> bool:
        """Whether both pieces have the same "she said", with no "not" before it."""
        said = self.sentence.root
        is_denied = self.find(self.cues.negation, 0, said.i)
        return said in self.repeated and said in self.find(self.cues.reporting) and not is_denied

    @property
    def is_bare(self) -> bool:
        """Whether only punctuation stood between the pieces."""
        return self.joint <= PAUSES and not (self.added or self.repeated)

    @property
    def is_coordination(self) -> bool:
        """Whether the pieces stood side by side, each with a finite verb of its own."""
        changed = {token.lower_ for token in self.dropped if not token.is_punct}
        shares_verb = any(map(self.grammar.is_finite, self.repeated))
        is_joined = bool(self.joint & self.cues.coordinators) or self.is_bare
        return is_joined and changed <= self.cues.coordinators and not shares_verb


def judge(sentence: Parsed, split: Split, grammar: Grammar) -> Reason | None:
    """Why the split must be refused, as far as its source shows. `judge_pieces` then looks at the result."""
    if len(split.pieces) != 2 or not sentence.passage.is_finished:
        return "fragment"
    case = Case(sentence, split, grammar)
    checks = (_content, _quotation, _units, _references, _attribution, _scope, _length)
    return next(filter(None, (check(case) for check in checks)), None)


def judge_pieces(pieces: Sequence[Parsed], grammar: Grammar) -> Reason | None:
    for piece in pieces:
        last = next((token for token in reversed(piece.doc) if not token.is_punct), piece.root)
        if not grammar.is_sentence(piece) or last.pos_ in ("DET", "CCONJ", "SCONJ"):
            return "fragment"
    return None


def _content(case: Case) -> Reason | None:
    cues = case.cues
    dropped = {token.lower_ for token in case.dropped if token.text not in PAUSES | {":", ".", "!"}}
    if dropped - cues.links.keys() - cues.glue - cues.relatives:
        return "content-lost"
    replacements = {word for link in dropped & cues.links.keys() for word in cues.links[link]}
    if set(case.added) - replacements - cues.glue - {",", cues.plural_pronoun}:
        return "pronoun" if set(case.added) & cues.personal_pronouns else "content-invented"
    if any(cues.links[link].isdisjoint(case.added) for link in dropped & cues.links.keys()):
        return "link-lost"
    for piece in case.split.pieces:
        copies = Counter((word.token.i, word.text) for word in piece if word.token is not None)
        if copies and max(copies.values()) > 1:
            return "content-repeated"
    repeats_verb = any(token.pos_ == "VERB" and case.grammar.finite_of(token) for token in case.repeated)
    if not case.cuts or not case.own_second or (repeats_verb and not case.repeats_speaker):
        return "content-repeated"
    return None


def _quotation(case: Case) -> Reason | None:
    """Quoted words stay together, once, and as they were said."""
    changed = [
        word.token for piece in case.split.pieces for word in piece if word.token and word.text != word.token.text
    ]
    touched = [*changed, *case.repeated, *(token for token in case.dropped if token.i < len(case.doc) - 1)]
    if any(map(case.sentence.quotation_at, touched)):
        return "quotation"
    in_first, in_second = ({*map(case.sentence.quotation_at, tokens)} for tokens in (case.first, case.second))
    if (in_first & in_second) - {None}:
        return "quotation"
    for piece in case.split.pieces:  # a German verb must not move out of the quotation, or into it
        for left, right in pairwise(word.token for word in piece):
            if left and right and right.i != left.i + 1:
                quotation = case.sentence.quotation_at(right)
                if quotation and case.sentence.passage.origins[right.idx] != quotation[0]:
                    return "quotation"
    return None


def _units(case: Case) -> Reason | None:
    doc = case.doc
    for cut in {case.seam, *case.cuts}:
        before = doc[:cut].text
        if before.count("(") != before.count(")") or before.count("[") != before.count("]"):
            return "list"
        if doc[cut].ent_iob_ == "I" and not doc[cut - 1].is_punct:
            return "name-or-amount"
    between_numbers = 0 < case.seam < case.cut and doc[case.seam - 1].like_num and doc[case.cut].like_num
    if between_numbers and doc[case.seam].text not in (",", ";"):  # "between 3 and 5"
        return "name-or-amount"
    if case.sentence.passage.text.count(";") > 1:
        return "list"
    return "list" if case.find(case.cues.paired, 0, case.seam) or _leaves_open_list(case) else None


def _leaves_open_list(case: Case) -> bool:
    """A cut at the "and" of "A, B and C" leaves "A, B". A B that is no item would have a second comma after it."""
    doc, coordinators = case.doc, case.cues.coordinators
    if doc[case.seam].lower_ not in coordinators - case.cues.contrasts:
        return False
    comma = max((token.i for token in doc[: case.seam] if token.text == ","), default=0)
    last = doc[comma + 1 : case.seam]
    is_after_verb = any(case.grammar.finite_of(token) for token in doc[:comma] if not _is_subordinate(token, case))
    if not comma or not last or not is_after_verb or has_word(last, coordinators | {")"}):
        return False
    return last[0].pos_ not in ("ADP", "SCONJ") and last[0].lower_ not in case.cues.relatives


def _is_subordinate(verb: Token, case: Case) -> bool:
    return case.grammar.role(verb) not in ("root", "conjunct", "complement")


def _references(case: Case) -> Reason | None:
    grammar, cues = case.grammar, case.cues
    for token in case.dropped:
        if token.lower_ in cues.relatives and token.pos_ != "SCONJ" and grammar.is_restrictive(token):
            return "restrictive-clause"
    if cues.plural_pronoun in case.added:
        subject = grammar.subject_of(case.sentence.root)
        plurals = [token for token in case.first if token.pos_ == "NOUN" and feature(token, "Number") == "Plur"]
        if subject is None or any(token != subject and token not in subject.conjuncts for token in plurals):
            return "pronoun"
    if case.seam == 0:  # "Although he lost, Smith smiled": the pronoun would come before its noun
        subject = grammar.subject_of(case.sentence.root)
        names_somebody = subject is not None and subject.lower_ not in cues.personal_pronouns
        if names_somebody and any(token.lower_ in cues.personal_pronouns for token in case.first):
            return "pronoun"
    return None


def _attribution(case: Case) -> Reason | None:
    """What somebody said must not become the publisher's own claim."""
    doc, cues = case.doc, case.cues
    if any(source not in case.repeated for source in case.find(cues.sourcing)):
        return "attribution"
    if has_word(doc[: case.cut], (":",)):  # a colon may open speech without marks
        return "attribution"
    reports = [report for report in case.find(cues.reporting) if report not in case.repeated]
    if any(any(map(is_pause, doc[case.cut + 1 : report.i])) for report in reports):  # "A and B, she said"
        return "attribution"
    verbs = (token for token in case.second if _is_verb(token) and case.grammar.role(token) != "auxiliary")
    verb = next(verbs, None)
    if (
        verb is not None
        and verb in reports
        and case.grammar.finite_of(verb) == verb
        and (case.is_coordination or case.repeated)
        and not case.is_bare
    ):
        return None  # "She said A but added that B": the second piece names its own source
    for report in reports:
        if report.i >= case.seam:
            break
        if any(_is_verb(token) or token.pos_ == "SCONJ" for token in doc[report.i + 1 : case.seam]):
            return "attribution"  # "She said A and B"
        follows_claim = any(map(is_pause, doc[: report.i])) and any(map(case.grammar.is_finite, doc[: report.i - 1]))
        is_about_speaker = case.repeated and all(token.i > report.i for token in case.repeated)
        if _is_verb(report) and (case.is_bare or follows_claim) and not is_about_speaker:
            return "attribution"  # "A, she said, but B"
    return None


def _is_verb(token: Token) -> bool:
    return token.pos_ in ("VERB", "AUX")


def _scope(case: Case) -> Reason | None:
    """No clause leaves a question, a condition, a negation, a modal, or a clause that it may belong to."""
    cues, grammar, root = case.cues, case.grammar, case.sentence.root
    conditions = [word for word in case.find(cues.condition) if word.pos_ != "PRON"]  # "se" is a pronoun too
    opens_with_verb = grammar.needs_subject and grammar.is_finite(case.doc[0])  # "Had she known, …"
    if "?" in case.sentence.passage.text or opens_with_verb or any(word.i < case.seam for word in conditions):
        return "scope"
    doubts = (word for word in case.find(cues.doubt) if word not in case.repeated and word.pos_ != "AUX")
    if any(0 < noun.i - word.i <= 2 for word in doubts for noun in case.repeated if noun.pos_ == "NOUN"):
        return "scope"  # "the alleged thief" is not "the thief"
    if case.find(cues.negation, 0, case.seam) and not case.is_coordination and not case.repeats_speaker:
        return "scope"
    if case.repeats_speaker or (case.is_contrast and is_pause(case.doc[case.seam]) and not case.repeated):
        return None
    head = case.doc[case.cut : case.own_second[-1] + 1].root if case.cut <= case.own_second[-1] else root
    if any(grammar.finite_of(above) and grammar.role(above) not in ("root", "conjunct") for above in head.ancestors):
        return "scope"
    if case.is_contrast:
        return None
    hedges = set(case.find(cues.hedge))
    is_hedged_before, is_hedged_after = any(token.i < case.seam for token in hedges), bool(hedges & set(case.second))
    if is_hedged_before and not is_hedged_after:
        return "scope"
    if is_hedged_after and not is_hedged_before and case.is_bare:
        return "scope"  # German reports speech with a comma and a subjunctive
    if case.joint & cues.coordinators:
        before = case.doc[root.i + 1 : case.seam]
        follows_complement = any(grammar.role(token) == "complement" and grammar.finite_of(token) for token in before)
        if follows_complement or _is_framed(case) or any(word.i >= case.cut for word in conditions):
            return "scope"
    return None


def _is_framed(case: Case) -> bool:
    """In "Under the plan, A and B" and "When prices rise, A and B", the opening limits both. A story's does not."""
    opening, finite = case.doc[0], case.grammar.finite_of(case.sentence.root)
    if opening in case.repeated:
        return False
    is_frame = opening.pos_ in ("ADP", "SCONJ") or (opening.lower_ in case.cues.relatives and opening.pos_ != "DET")
    is_story = finite is not None and case.grammar.is_past(finite)
    return (is_frame and not is_story) or bool(case.cues.limit.match(case.doc.text))


def _length(case: Case) -> Reason | None:
    sizes = (sum(any(map(str.isalnum, word.text)) for word in piece) for piece in case.split.pieces)
    return "fragment" if min(sizes) < _LEAST_PIECE_WORDS else None
