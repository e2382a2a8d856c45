"""An easy text as the model wrote it, and asking for the first one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from plainpress.tasks.engines.llm.brief import Brief, tidy
from plainpress.tasks.engines.llm.dialogue import Dialogue, Question, Unusable
from plainpress.tasks.engines.llm.replies import DraftReply, Written
from plainpress.tasks.interfaces.llm import estimate_tokens
from plainpress.tasks.result import Explanation
from plainpress.tasks.text.sentences import find_sentences

_MOST_CITED = 8  # source sentences for one easy sentence. More would hide what is left out
_MOST_EXPLAINED, _LONGEST_EXPLANATION = 12, 400  # terms in a section; characters
_LONGEST_HEADLINE = 300  # characters
_MOST_GROWTH, _SLACK = 4, 1000  # a draft with more characters than this, times its source's and beyond, has run away
# The tokens of an answer, for each token of the source that is told, and besides.
_TOKENS_FOR_TOKEN, _TOKENS_BESIDES = 1.6, 300


@dataclass(frozen=True)
class EasySentence:
    text: str
    cites: tuple[int, ...]  # the source sentences that it tells
    place: int = field(default=0, compare=False)  # the source sentence by which it belongs to a section
    paragraph: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Draft:
    sentences: tuple[EasySentence, ...]
    headline: EasySentence | None
    explanations: tuple[Explanation, ...]
    left_out: frozenset[int]  # source sentences that the model says it has left out
    unwritten: tuple[tuple[Sequence[int], str], ...]  # sections for which it gave no text, with the cause

    @property
    def told(self) -> set[int]:
        return {number for sentence in self.sentences for number in sentence.cites}


def write_draft(brief: Brief, dialogue: Dialogue) -> Draft:
    sentences: list[EasySentence] = []
    explanations: dict[str, Explanation] = {}
    headline, left_out, unwritten = None, set(), []
    for section, reply in dialogue.ask(brief.sections, partial(draft_question, brief)):
        if isinstance(reply, Unusable):
            unwritten.append((section, reply.cause))
            continue
        for paragraph in reply.paragraphs:
            place = max(section[0], sentences[-1].place) if sentences else section[0]
            sentences += easy_sentences(paragraph, brief, section, place, len(sentences))
        if section[0] == 0 and reply.headline:
            headline = as_headline(reply.headline, brief)
        left_out |= {number - 1 for number in reply.left_out if number - 1 in section}
        for each in reply.explanations[:_MOST_EXPLAINED]:
            term, text = tidy(each.term), tidy(each.text)
            if term and text and len(term + text) <= _LONGEST_EXPLANATION:
                explanations.setdefault(term.casefold(), Explanation(term, text))
    return Draft(tuple(sentences), headline, tuple(explanations.values()), frozenset(left_out), tuple(unwritten))


def draft_question(brief: Brief, section: Sequence[int]) -> Question[DraftReply]:
    data, source = brief.about(section), " ".join(brief.texts[number] for number in section)
    if shared := brief.shared_words(section):
        data["shared_words"] = shared
    if brief.shortens:
        data["words"] = round(brief.share * brief.words(section))

    def objection(reply: DraftReply) -> str | None:
        text = "".join(written.text for paragraph in reply.paragraphs for written in paragraph)
        if len(text) > _MOST_GROWTH * len(source) + _SLACK:
            return "the text was many times as long as its source"
        return None if any(map(str.isalpha, text)) or (section[0] and reply.left_out) else "the answer had no text"

    expected = round(_TOKENS_FOR_TOKEN * brief.share * estimate_tokens(source)) + _TOKENS_BESIDES
    return Question("draft", brief.instructions("draft"), data, DraftReply, expected, objection)


def easy_sentences(
    written: Sequence[Written], brief: Brief, section: Sequence[int], place: int, paragraph: int
) -> Iterator[EasySentence]:
    """`place` is for sentences that cite nothing in the section. Two that were given as one are taken apart."""
    for each in written:
        cites = _cites(each, brief)
        place = next((number for number in cites if number in section), place)
        for sentence in find_sentences(tidy(each.text), brief.article.language.sentence_rules):
            if sentence.passage.words:
                yield EasySentence(sentence.passage.text, cites, place, paragraph)


def as_headline(written: Written, brief: Brief) -> EasySentence | None:
    text = tidy(written.text)
    is_headline = any(map(str.isalpha, text)) and len(text) <= _LONGEST_HEADLINE
    return EasySentence(text, _cites(written, brief) or (0,)) if is_headline else None


def _cites(written: Written, brief: Brief) -> tuple[int, ...]:
    numbers = dict.fromkeys(number - 1 for number in written.cites if 0 < number <= len(brief.texts))
    return tuple(sorted(list(numbers)[:_MOST_CITED]))
