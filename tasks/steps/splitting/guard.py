"""The guard judges a split, whatever proposed it. An unsplit sentence is better than a wrong one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, has_word, is_dash, is_pause, next_pause, outside_brackets
from plainpress.tasks.interfaces.rule import PAUSES, Edit, Piece
from plainpress.tasks.steps.splitting import openings
from plainpress.tasks.steps.splitting.boundary import Boundary
from plainpress.tasks.steps.splitting.reasons import Reason

if TYPE_CHECKING:
    from spacy.tokens import Token

    from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence

_LEAST_PIECE_WORDS = 4


def judge(sentence: ParsedSentence, edit: Edit, *, is_opening: bool = False) -> Reason | None:
    """Why the edit must be refused, or None. Uses only the source's parse; `judge_pieces` checks the new sentences.

    With `is_opening`, the sentence is the "… said" before a statement, which its last piece must then still be.
    """
    if len(edit.pieces) < 2 or not sentence.passage.is_finished or _may_be_two_sentences(sentence):
        return "fragment"
    if _moves_full_stop(sentence, edit):
        return "name-or-amount"
    if edit.form != "sentences":
        return openings.judge(sentence, edit)
    if is_opening and not _still_opens(sentence, edit):
        return "attribution"
    boundaries = [Boundary(sentence, edit, number) for number in range(1, len(edit.pieces))]
    tests = (_content, _quotation, _units, _references, _attribution, _scope)
    reasons = (test(boundary) for test in tests for boundary in boundaries)
    return next(filter(None, reasons), None) or _length(edit.pieces[:-1] if is_opening else edit.pieces)


def _still_opens(sentence: ParsedSentence, edit: Edit) -> bool:
    verbs = [token for token in sentence.doc if sentence.grammar.cues.asserting.fullmatch(token.text)]
    holders = [any(word.token in verbs for word in piece if word.token) for piece in edit.pieces]
    return holders[-1] and not any(holders[:-1]) and not edit.refers_back


def judge_pieces(pieces: Sequence[ParsedSentence]) -> Reason | None:
    """Whether each new sentence is a whole one, when it is parsed by itself."""
    for piece in pieces:
        last = next((token for token in reversed(piece.doc) if not token.is_punct), piece.root)
        if not piece.grammar.is_sentence(piece.doc) or last.pos_ in ("DET", "CCONJ", "SCONJ"):
            return "fragment"
    return None


def _may_be_two_sentences(sentence: ParsedSentence) -> bool:
    """After a word that may be an abbreviation, a sentence is taken to go on. Its parse cannot be trusted then."""
    stops = (token for token in sentence.doc[:-3] if token.text == "." and not sentence.quotation_at(token))
    return any(stop.whitespace_ and stop.nbor().is_title for stop in stops)


def _moves_full_stop(sentence: ParsedSentence, edit: Edit) -> bool:
    """A last "22." is one token, which must still end a sentence: its stop would make an ordinal of it elsewhere."""
    last = sentence.doc[-1]
    if not (last.text.endswith(".") and last.text[:-1].isdigit()):
        return False
    opening = edit.pieces[0] if edit.form != "sentences" else ()
    inner = [*opening, *(word for each in edit.pieces for word in each[:-1])]
    return any(word.token is not None and word.token.i == last.i for word in inner)


def _content(boundary: Boundary) -> Reason | None:
    cues = boundary.cues
    dropped = {token.lower_ for token in boundary.dropped if token.text not in PAUSES | {":", ".", "!"}}
    if dropped - cues.links.keys() - cues.glue - cues.relatives:
        return "content-lost"
    replacements = {word for link in dropped & cues.links.keys() for word in cues.links[link]}
    if set(boundary.added) - replacements - cues.glue - {",", cues.plural_pronoun}:
        return "pronoun" if set(boundary.added) & cues.personal_pronouns else "content-invented"
    if any(cues.links[link].isdisjoint(boundary.added) for link in dropped & cues.links.keys()):
        return "link-lost"
    for piece in boundary.edit.pieces:
        copies = Counter((word.token.i, word.text) for word in piece if word.token is not None)
        if copies and max(copies.values()) > 1:
            return "content-repeated"
    repeats_verb = any(token.pos_ == "VERB" and boundary.grammar.finite_of(token) for token in boundary.repeated)
    if not boundary.cuts or not boundary.own_second or (repeats_verb and not boundary.repeats_speaker):
        return "content-repeated"
    return None


def _quotation(boundary: Boundary) -> Reason | None:
    """Quoted words stay together, once, and as they were said."""
    changed = [
        word.token for piece in boundary.edit.pieces for word in piece if word.token and word.text != word.token.text
    ]
    touched = [*changed, *boundary.repeated, *(token for token in boundary.dropped if token.i < len(boundary.doc) - 1)]
    if any(map(boundary.sentence.quotation_at, touched)):
        return "quotation"
    in_first, in_second = (
        {*map(boundary.sentence.quotation_at, tokens)} for tokens in (boundary.first, boundary.second)
    )
    if (in_first & in_second) - {None}:
        return "quotation"
    for piece in boundary.edit.pieces:  # a German verb must not move out of the quotation, or into it
        for left, right in pairwise(word.token for word in piece):
            if left and right and right.i != left.i + 1:
                quotation = boundary.sentence.quotation_at(right)
                if quotation and boundary.sentence.passage.origins[right.idx] != quotation[0]:
                    return "quotation"
    return None


def _units(boundary: Boundary) -> Reason | None:
    doc = boundary.doc
    for cut in {boundary.first_change, *boundary.cuts}:
        before = doc[:cut].text
        if before.count("(") != before.count(")") or before.count("[") != before.count("]"):
            return "list"
        if doc[cut].ent_iob_ == "I" and not doc[cut - 1].is_punct:
            return "name-or-amount"
    between_numbers = (
        0 < boundary.first_change < boundary.cut
        and doc[boundary.first_change - 1].like_num
        and doc[boundary.cut].like_num
    )
    if between_numbers and doc[boundary.first_change].text not in (",", ";"):  # "between 3 and 5"
        return "name-or-amount"
    is_between_dashes = sum(map(is_dash, doc[: boundary.cut])) % 2 and any(map(is_dash, boundary.second))
    if is_between_dashes or sum(token.text == ";" for token in outside_brackets(doc)) > 1:
        return "list"
    return (
        "list" if boundary.find(boundary.cues.paired, 0, boundary.first_change) or _leaves_open_list(boundary) else None
    )


def _leaves_open_list(boundary: Boundary) -> bool:
    """Whether the cut is at the "and" of a list "A, B and C", which would leave "A, B" without its "and".

    The words between the last comma and the "and" count as an item, unless they open like a phrase or a clause.
    """
    doc, coordinators = boundary.doc, boundary.cues.coordinators
    has_serial_comma = doc[boundary.first_change].text == ","
    if not has_word(doc[boundary.first_change + has_serial_comma :][:1], coordinators - boundary.cues.contrasts):
        return False
    commas = [token.i for token in doc[: boundary.first_change] if token.text == ","]
    before_verbs = [at for at in commas if has_serial_comma and boundary.grammar.is_finite(doc[at + 1])]
    comma = max(before_verbs or commas, default=0)
    if comma in boundary.dropped_at:  # the list is cut there too
        return False
    last = doc[comma + 1 : boundary.first_change]
    is_after_verb = any(
        boundary.grammar.finite_of(token) for token in doc[:comma] if not _is_subordinate(token, boundary)
    )
    if not comma or not last or not is_after_verb or has_word(last, coordinators | {")"}):
        return False
    if has_serial_comma:  # these commas may as well enclose an aside, but no aside opens with a finite verb
        return boundary.grammar.is_finite(last[0])
    return last[0].pos_ not in ("ADP", "SCONJ") and last[0].lower_ not in boundary.cues.relatives


def _is_subordinate(verb: Token, boundary: Boundary) -> bool:
    return boundary.grammar.role(verb) not in ("root", "conjunct", "complement")


def _references(boundary: Boundary) -> Reason | None:
    grammar, cues = boundary.grammar, boundary.cues
    for token in boundary.dropped:
        if token.lower_ in cues.relatives and token.pos_ != "SCONJ" and grammar.is_restrictive(token):
            return "restrictive-clause"
    if cues.plural_pronoun in boundary.added:
        subject = grammar.subject_of(boundary.sentence.root)
        plurals = [token for token in boundary.first if token.pos_ == "NOUN" and feature(token, "Number") == "Plur"]
        if subject is None or any(token != subject and token not in subject.conjuncts for token in plurals):
            return "pronoun"
    opening = boundary.doc[: next_pause(boundary.doc, 0)]
    if opening and opening[0].pos_ == "ADP" and opening[-1].pos_ == "ADJ" and opening[0] not in boundary.first:
        return "pronoun"  # "In the first," leans on the sentence before, so no other may come between
    if boundary.first_change == 0:  # "Although he lost, Smith smiled": the pronoun would come before its noun
        subject = grammar.subject_of(boundary.sentence.root)
        names_somebody = subject is not None and subject.lower_ not in cues.personal_pronouns
        if names_somebody and any(token.lower_ in cues.personal_pronouns for token in boundary.first):
            return "pronoun"
    return None


def _attribution(boundary: Boundary) -> Reason | None:
    """What somebody said must not become the publisher's own claim."""
    doc, cues = boundary.doc, boundary.cues
    if any(source not in boundary.repeated for source in boundary.find(cues.sourcing)):
        return "attribution"
    if boundary.reports_again:
        return None
    if has_word(doc[: boundary.cut], (":",)):  # a colon may open speech without marks
        return "attribution"
    if boundary.is_before_tag:
        return None
    is_reported = boundary.grammar.is_reported
    if any(map(is_reported, boundary.first)) and not any(map(is_reported, boundary.second)):
        return "attribution"  # only the first piece would still show that somebody said it
    reports = [report for report in boundary.find(cues.reporting) if report not in boundary.repeated]
    if any(any(map(is_pause, doc[boundary.cut + 1 : report.i])) for report in reports):  # "A and B, she said"
        return "attribution"
    verbs = (token for token in boundary.second if _is_verb(token) and boundary.grammar.role(token) != "auxiliary")
    verb = next(verbs, None)
    if (
        verb is not None
        and verb in reports
        and boundary.grammar.finite_of(verb) == verb
        and (boundary.is_coordination or boundary.repeated)
        and not boundary.is_bare
    ):
        return None  # "She said A but added that B": the second piece names its own source
    for report in reports:
        if report.i >= boundary.first_change:
            break
        if any(_is_verb(token) or token.pos_ == "SCONJ" for token in doc[report.i + 1 : boundary.first_change]):
            return "attribution"  # "She said A and B"
        follows_claim = any(map(is_pause, doc[: report.i])) and any(
            map(boundary.grammar.is_finite, doc[: report.i - 1])
        )
        is_about_speaker = boundary.repeated and all(token.i > report.i for token in boundary.repeated)
        if _is_verb(report) and (boundary.is_bare or follows_claim) and not is_about_speaker:
            return "attribution"  # "A, she said, but B"
    return None


def _is_verb(token: Token) -> bool:
    return token.pos_ in ("VERB", "AUX")


def _scope(boundary: Boundary) -> Reason | None:
    """Refuses to move a clause out of the scope of a question, condition, negation, modal or governing clause."""
    cues, grammar, root = boundary.cues, boundary.grammar, boundary.sentence.root
    conditions = [word for word in boundary.find(cues.condition) if word.pos_ != "PRON"]  # "se" is a pronoun too
    opens_with_verb = grammar.needs_subject and grammar.is_finite(boundary.doc[0])  # "Had she known, …"
    if (
        "?" in boundary.sentence.passage.text
        or opens_with_verb
        or any(word.i < boundary.first_change for word in conditions)
    ):
        return "scope"
    if boundary.reports_again or boundary.is_before_tag:
        return None
    doubts = (word for word in boundary.find(cues.doubt) if word not in boundary.repeated and word.pos_ != "AUX")
    if any(0 < noun.i - word.i <= 2 for word in doubts for noun in boundary.repeated if noun.pos_ == "NOUN"):
        return "scope"  # "the alleged thief" is not "the thief"
    if (
        boundary.find(cues.negation, 0, boundary.first_change)
        and not boundary.is_coordination
        and not boundary.repeats_speaker
    ):
        return "scope"
    if boundary.repeats_speaker or (
        boundary.is_contrast and is_pause(boundary.doc[boundary.first_change]) and not boundary.repeated
    ):
        return None
    head = (
        boundary.doc[boundary.cut : boundary.own_second[-1] + 1].root
        if boundary.cut <= boundary.own_second[-1]
        else root
    )
    if any(grammar.finite_of(above) and grammar.role(above) not in ("root", "conjunct") for above in head.ancestors):
        return "scope"
    if boundary.is_contrast:
        return None
    hedges = set(boundary.find(cues.hedge))
    is_hedged_before, is_hedged_after = (
        any(token.i < boundary.first_change for token in hedges),
        bool(hedges & set(boundary.second)),
    )
    if is_hedged_before and not is_hedged_after:
        return "scope"
    if is_hedged_after and not is_hedged_before and boundary.is_bare:
        return "scope"  # German reports speech with a comma and a subjunctive
    if boundary.joint & cues.coordinators:
        before = boundary.doc[root.i + 1 : boundary.first_change]
        follows_complement = any(grammar.role(token) == "complement" and grammar.finite_of(token) for token in before)
        if follows_complement or _is_framed(boundary) or any(word.i >= boundary.cut for word in conditions):
            return "scope"
    return None


def _is_framed(boundary: Boundary) -> bool:
    """Whether the sentence's opening limits both clauses: "Under the plan, A and B", "When prices rise, A and B".

    In the past tense, such an opening usually only sets the scene, and the second clause is true without it.
    """
    opening, finite = boundary.doc[0], boundary.grammar.finite_of(boundary.sentence.root)
    if opening in boundary.repeated:
        return False
    is_frame = opening.pos_ in ("ADP", "SCONJ") or (opening.lower_ in boundary.cues.relatives and opening.pos_ != "DET")
    is_story = finite is not None and boundary.grammar.is_past(finite)
    return (is_frame and not is_story) or bool(boundary.cues.limit.match(boundary.doc.text))


def _length(pieces: Sequence[Piece]) -> Reason | None:
    sizes = (sum(any(map(str.isalnum, word.text)) for word in piece) for piece in pieces)
    return "fragment" if min(sizes) < _LEAST_PIECE_WORDS else None
