"""A rule's edit on its way past the guard and the ranker."""

from collections.abc import Sequence
from dataclasses import dataclass

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.text.passage import Passage


@dataclass(eq=False)
class Proposal:
    sentence: ParsedSentence
    edit: Edit
    refusal: str | None = None
    probability: float = 0.0  # the GRU's, for a sentence break there
    pieces: Sequence[Passage] = ()  # once they are typeset
    reread: Sequence[ParsedSentence] = ()  # those that must be whole sentences, each parsed by itself
    chance: float | None = None  # the ranker's, that the edit is right

    @property
    def sets_speech_apart(self) -> bool:
        return self.edit.form in ("colon", "statement")
