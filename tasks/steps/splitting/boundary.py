"""One boundary of a proposed split, described by what became of each token of the source sentence."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.rule import PAUSES, Edit

if TYPE_CHECKING:
    from spacy.tokens import Token


class Boundary:
    """The boundary before the piece with this number. `second` is that piece, and `first` is all that precedes it."""

    def __init__(self, sentence: ParsedSentence, edit: Edit, number: int) -> None:
        self.sentence, self.edit, self.grammar = sentence, edit, sentence.grammar
        self.doc, self.cues = sentence.doc, sentence.grammar.cues
        tokens = [[word.token for word in piece if word.token is not None] for piece in edit.pieces]
        self.first, self.second = [token for piece in tokens[:number] for token in piece], tokens[number]
        first, second = {token.i for token in self.first}, {token.i for token in self.second}
        self.repeated = [self.doc[index] for index in sorted(first & second)]
        self.own_second = sorted(second - first)

        # Every dropped and every added word is judged at exactly one boundary.
        self.dropped_at = _boundaries_of_dropped(tokens, len(self.doc))
        self.dropped = [token for token in self.doc if self.dropped_at.get(token.i) == number]
        pieces = edit.pieces[0 if number == 1 else number : number + 1]
        self.added = [word.text.lower() for piece in pieces for word in piece if word.token is None]

        # A cut is a source position where the tokens switch from one piece to the other.
        self.cuts = [b for a, b in pairwise(sorted(first ^ second)) if (a in first) != (b in first)]
        self.cut = self.cuts[-1] if self.cuts else 0
        self.first_change = min([*self.cuts, *(token.i for token in self.dropped)], default=0)
        # The connective, such as "and" or a comma.
        self.joint = {token.lower_ for token in self.dropped if token.i < self.cut}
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
        """Whether both sides have the same "she said", with no "not" before it."""
        said = self.sentence.root
        is_denied = self.find(self.cues.negation, 0, said.i)
        return said in self.repeated and said in self.find(self.cues.reporting) and not is_denied

    @property
    def reports_again(self) -> bool:
        """As in "She said A, adding B": both sides have the same speaker, and each a verb of saying of its own."""
        root, asserting = self.sentence.root, self.find(self.cues.asserting)
        verbs = (token for token in self.second if token.pos_ == "VERB" and token not in self.repeated)
        verb, is_denied = next(verbs, None), self.find(self.cues.negation, 0, root.i)
        says_again = verb is not None and verb.head == root and verb in self.find(self.cues.reporting)
        speaker = self.grammar.subject_of(root)
        return says_again and speaker is not None and speaker in self.repeated and root in asserting and not is_denied

    @property
    def is_before_tag(self) -> bool:
        """As in "A. Das sagte X.": the first side is all that was said, and the second says by whom."""
        tag = self.second[0]
        is_whole = (
            tag.i > 1 and [token.i for token in self.first] == list(range(tag.i - 1)) and tag.nbor(-1).text == ","
        )
        return is_whole and self.edit.refers_back and tag in self.find(self.cues.asserting)

    @property
    def is_bare(self) -> bool:
        """Whether only punctuation stood between the two sides."""
        return self.joint <= PAUSES and not (self.added or self.repeated)

    @property
    def is_coordination(self) -> bool:
        """Whether the two sides were of equal rank, each with a finite verb of its own."""
        changed = {token.lower_ for token in self.dropped if not token.is_punct}
        shares_verb = any(map(self.grammar.is_finite, self.repeated))
        is_joined = bool(self.joint & self.cues.coordinators) or self.is_bare
        return is_joined and changed <= self.cues.coordinators and not shares_verb


def _boundaries_of_dropped(pieces: list[list[Token]], length: int) -> dict[int, int]:
    """A token that no piece has belongs to the boundary before the piece that has the next token."""
    piece_of = {token.i: number for number, piece in reversed(list(enumerate(pieces))) for token in piece}
    boundaries, following = {}, len(pieces) - 1
    for index in reversed(range(length)):
        if index in piece_of:
            following = max(1, piece_of[index])
        else:
            boundaries[index] = following
    return boundaries
