"""Sends the faulty passages of a draft back, each with its source and its findings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from plainpress.tasks.engines.faults import HEADLINE, Fault
from plainpress.tasks.engines.llm.brief import Brief
from plainpress.tasks.engines.llm.dialogue import Dialogue, Question, Unusable
from plainpress.tasks.engines.llm.draft import Draft, EasySentence, as_headline, easy_sentences
from plainpress.tasks.engines.llm.replies import RepairReply
from plainpress.tasks.interfaces.llm import estimate_tokens

_NEIGHBOURS = 2  # easy sentences on each side, to show who "she" is and what has been said
_MOST_FOR_SOURCE = 12  # easy sentences for each source sentence of a passage. More have run away


@dataclass(frozen=True)
class _Passage:
    sentences: range  # of the draft. Empty where a lost sentence is to be put in, and [HEADLINE] for the headline
    place: int
    sources: frozenset[int]
    faults: tuple[Fault, ...]

    @property
    def is_headline(self) -> bool:
        return self.sentences.start == HEADLINE


def repair(draft: Draft, faults: Sequence[Fault], brief: Brief, dialogue: Dialogue) -> Draft:
    """A passage for which no usable answer comes stays as it is."""
    section_of = {number: section for section in brief.sections for number in section}
    passages = list(_merged([_passage(fault, draft) for fault in faults], draft, section_of))
    groups = [list(group) for _, group in groupby(passages, lambda passage: section_of[passage.place])]
    sentences, headline, left_out = list(draft.sentences), draft.headline, draft.left_out
    replies = dialogue.ask(groups, lambda group: _question(group, draft, brief))
    # From the end, so that the places of the earlier passages stay as they are.
    for group, reply in reversed(replies):
        mended = {} if isinstance(reply, Unusable) else {each.id: each.sentences for each in reply.passages}
        for number, passage in reversed(list(enumerate(group, 1))):
            if (written := mended.get(number)) is None or len(written) > _MOST_FOR_SOURCE * (len(passage.sources) + 1):
                continue
            if passage.is_headline:
                headline = (as_headline(written[0], brief) if written else None) or headline
                continue
            if not written and not passage.sentences:  # the model says that these are no news. The judge will see
                left_out |= passage.sources
            start, stop = passage.sentences.start, passage.sentences.stop
            paragraph = draft.sentences[start if passage.sentences else max(0, start - 1)].paragraph
            sentences[start:stop] = easy_sentences(written, brief, section_of[passage.place], passage.place, paragraph)
    return replace(draft, sentences=tuple(sentences), headline=headline, left_out=left_out) if sentences else draft


def _passage(fault: Fault, draft: Draft) -> _Passage:
    if fault.at is not None:
        sentence = draft.headline if fault.at == HEADLINE else draft.sentences[fault.at]
        assert sentence
        return _Passage(range(fault.at, fault.at + 1), sentence.place, frozenset(sentence.cites), (fault,))
    assert fault.lost is not None
    lost, sentences = fault.lost, draft.sentences
    telling = [at for at, sentence in enumerate(sentences) if lost in sentence.cites]
    stop = max(telling or [at for at, sentence in enumerate(sentences) if sentence.place < lost], default=-1) + 1
    start = stop
    while start - 1 in telling:
        start -= 1
    cited = (number for sentence in sentences[start:stop] for number in sentence.cites)
    return _Passage(range(start, stop), lost, frozenset({lost, *cited}), (fault,))


def _merged(passages: list[_Passage], draft: Draft, section_of: dict[int, range]) -> Iterator[_Passage]:
    """Passages that overlap, or that touch within a paragraph, are mended as one."""

    def belong_together(first: _Passage, second: _Passage) -> bool:
        seam = second.sentences.start
        if seam != first.sentences.stop:
            return seam < first.sentences.stop
        if first.is_headline or section_of[first.place] != section_of[second.place]:
            return False
        are_sentences = first.sentences and second.sentences
        return not are_sentences or draft.sentences[seam - 1].paragraph == draft.sentences[seam].paragraph

    current, *rest = sorted(passages, key=lambda each: (each.sentences.start, each.sentences.stop, each.place))
    for passage in rest:
        if belong_together(current, passage):
            joined = range(current.sentences.start, max(current.sentences.stop, passage.sentences.stop))
            current = _Passage(
                joined, current.place, current.sources | passage.sources, current.faults + passage.faults
            )
        else:
            yield current
            current = passage
    yield current


def _question(passages: Sequence[_Passage], draft: Draft, brief: Brief) -> Question[RepairReply]:
    """A passage's source comes with the sentence before it, which often names the speaker."""
    sources = {number for passage in passages for number in passage.sources or [passage.place]}
    data = {
        "headline": brief.title,
        "source": brief.numbered({0, *sources, *(number - 1 for number in sources if number)}),
        "terms": brief.term_rows(sorted(sources)),
        "passages": [{"id": number, **_described(passage, draft)} for number, passage in enumerate(passages, 1)],
    }
    expected = 2 * sum(estimate_tokens(brief.texts[number]) for number in sources)
    given = {name: value for name, value in data.items() if value}
    return Question("repair", brief.instructions("repair"), given, RepairReply, expected)


def _described(passage: _Passage, draft: Draft) -> dict[str, Any]:
    def finding(fault: Fault) -> str:
        if fault.at is None:
            return f"source sentence {(fault.lost or 0) + 1}: {fault.flag.message}"
        number = fault.at - passage.sentences.start + 1
        return f"sentence {number}: {fault.flag.message}" if len(passage.sentences) > 1 else fault.flag.message

    def texts(sentences: Sequence[EasySentence]) -> list[str]:
        return [sentence.text for sentence in sentences]

    start, stop = passage.sentences.start, passage.sentences.stop
    known = {"from": sorted(number + 1 for number in passage.sources)}
    findings = {"findings": list(dict.fromkeys(map(finding, passage.faults)))}
    if passage.is_headline and draft.headline:
        return known | {"easy_headline": draft.headline.text} | findings
    before, after = draft.sentences[max(0, start - _NEIGHBOURS) : start], draft.sentences[stop : stop + _NEIGHBOURS]
    around = {"before": texts(before), "sentences": texts(draft.sentences[start:stop]), "after": texts(after)}
    return known | around | findings
