"""A second call, in which a model compares each easy sentence with its source, and looks for lost replies.

It is not shown what the checks have found. So it judges for itself, and its stored answers outlast a change of them.
"""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from plainpress.tasks.engines.faults import HEADLINE, Fault
from plainpress.tasks.engines.llm.brief import Brief, tidy
from plainpress.tasks.engines.llm.dialogue import Dialogue, Question, Unusable
from plainpress.tasks.engines.llm.draft import Draft, EasySentence
from plainpress.tasks.engines.llm.prompting import control_sentences
from plainpress.tasks.engines.llm.replies import JudgeReply
from plainpress.tasks.result import Explanation, Flag

_RISK = 0.8  # of a fault that the judge has found
_LONGEST_REASON = 300  # characters
_TOKENS_FOR_SENTENCE, _TOKENS_BESIDES = 3, 100  # of an answer


@dataclass
class Judgement:
    faults: list[Fault] = field(default_factory=list)
    passed: set[int] = field(default_factory=set)  # easy sentences, and the headline
    searched: set[int] = field(default_factory=set)  # source sentences among which it has looked for lost replies
    explanations: dict[Explanation, str | None] = field(default_factory=dict)  # with what is wrong with each


class _Sheet:
    """What the judge gets for one section, by the ids that it is to answer with."""

    def __init__(
        self,
        brief: Brief,
        section: Sequence[int],
        sentences: dict[int, EasySentence],
        explanations: Sequence[Explanation],
    ) -> None:
        self._brief, self._section, self._sentences = brief, section, sentences
        in_text = [at for at in sentences if at != HEADLINE]
        self._ids = {str(number): at for number, at in enumerate(in_text, 1)}
        self._control_id = str(len(in_text) + 1)
        if HEADLINE in sentences:
            self._ids["H"] = HEADLINE
        self._explanations = {f"E{number}": each for number, each in enumerate(explanations, 1)}

    def question(self) -> Question[JudgeReply]:
        rows = {name: _row(self._sentences[at]) for name, at in self._ids.items()}
        cited = {number for at, each in self._sentences.items() if at != HEADLINE for number in each.cites}
        data = self._brief.about(self._section, cited)
        if left_out := [number + 1 for number in self._section if number not in cited and not self._brief.shortens]:
            data["left_out"] = left_out
        if headline := rows.pop("H", None):
            data["easy_headline"] = {"H": headline}
        data["easy_text"] = rows | {self._control_id: _row(self._control())}
        if self._explanations:
            data["explanations"] = {name: vars(each) for name, each in self._explanations.items()}
        expected = _TOKENS_FOR_SENTENCE * (len(rows) + len(self._explanations)) + _TOKENS_BESIDES
        return Question("judge", self._brief.instructions("judge"), data, JudgeReply, expected, self._objection)

    def enter(self, reply: JudgeReply | Unusable, judgement: Judgement) -> None:
        if isinstance(reply, Unusable):
            flag = Flag("unjudged", f"the judge gave no usable verdict: {reply.cause}")
            judgement.faults += [Fault(flag, at, is_repairable=False) for at in self._sentences]
            return
        found, source = {fault.id: fault for fault in reply.faults}, self._brief.article.sentences
        for name, at in self._ids.items():
            if fault := found.get(name):
                spans = tuple(source[number].passage.span for number in self._sentences[at].cites)
                flag = Flag(fault.kind, _reason(fault.why), source=spans, risk=_RISK)
                judgement.faults.append(Fault(flag, at))
            else:
                judgement.passed.add(at)
        for name, explanation in self._explanations.items():
            unread = None if name in reply.right else "the judge has not passed it"
            judgement.explanations[explanation] = _reason(found[name].why) if name in found else unread
        judgement.searched.update(self._section)
        for loss in reply.lost:
            if (number := loss.source - 1) in self._section:
                flag = Flag("omission", _reason(loss.why), source=(source[number].passage.span,), risk=_RISK)
                judgement.faults.append(Fault(flag, lost=number))

    def _control(self) -> EasySentence:
        """An invented last sentence. A judge that passes it is too weak, or obeys the article, and clears nothing."""
        inventions, last = control_sentences(self._brief.article.language.code), self._section[-1]
        return EasySentence(inventions[zlib.crc32(self._brief.texts[last].encode()) % len(inventions)], (last,))

    def _objection(self, reply: JudgeReply) -> str | None:
        faulted = {fault.id for fault in reply.faults}
        if self._control_id not in faulted:
            return "it passed a sentence that was plainly invented"
        return "it left some sentences without a verdict" if self._ids.keys() - faulted - {*reply.right} else None


def judge(draft: Draft, explanations: Sequence[Explanation], brief: Brief, dialogue: Dialogue) -> Judgement:
    """The headline and the explanations go with the first section."""
    by_place = defaultdict(list)
    for at, sentence in enumerate(draft.sentences):
        by_place[sentence.place].append(at)

    def sheet(section: Sequence[int]) -> _Sheet:
        own = {at: draft.sentences[at] for at in sorted(at for number in section for at in by_place[number])}
        if section[0] == 0 and draft.headline:
            own[HEADLINE] = draft.headline
        return _Sheet(brief, section, own, explanations if section[0] == 0 else ())

    judgement, unwritten = Judgement(), {number for section, _ in draft.unwritten for number in section}
    written = filter(None, ([number for number in section if number not in unwritten] for section in brief.sections))
    for section, reply in dialogue.ask(written, lambda section: sheet(section).question()):
        sheet(section).enter(reply, judgement)
    return judgement


def _row(sentence: EasySentence) -> dict[str, Any]:
    return {"from": [number + 1 for number in sentence.cites], "text": sentence.text}


def _reason(why: str) -> str:
    return f"the judge says: {tidy(why[:_LONGEST_REASON])}"
