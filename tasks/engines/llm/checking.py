"""Runs the fact checks on a draft's sentences and its headline."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace

from plainpress.tasks.analysis.articles import analyse
from plainpress.tasks.article import Article
from plainpress.tasks.checks import run_checks
from plainpress.tasks.engines.faults import HEADLINE, Fault, by_sentence
from plainpress.tasks.engines.llm.brief import Brief
from plainpress.tasks.engines.llm.dialogue import Dialogue
from plainpress.tasks.engines.llm.draft import Draft, EasySentence
from plainpress.tasks.engines.llm.lines import as_candidate, as_line
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.models.checker import checker_identity
from plainpress.tasks.result import Flag
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.quotations import find_quotations

_LEAD = 8  # source sentences from which a headline may take its names


def check_draft(draft: Draft, brief: Brief, dialogue: Dialogue, *, with_checker: bool) -> list[Fault]:
    """The checker is slow and finds only doubts, so it reads a draft only when the judge has."""
    with_checker = with_checker and bool(checker_identity())

    def work_out() -> str:
        faults = [*_in_text(draft, brief, with_checker), *_in_headline(draft.headline, brief, with_checker)]
        return json.dumps(list(map(asdict, faults)))

    sentences = [(each.text, each.cites, each.paragraph) for each in (*draft.sentences, draft.headline) if each]
    subject = [brief.article.article.text, brief.title, brief.profile.level, sentences, with_checker]
    stored = json.loads(dialogue.remembered(subject, work_out))
    return [Fault(**each | {"flag": Flag.from_record(each["flag"])}) for each in stored]


def _in_text(draft: Draft, brief: Brief, with_checker: bool) -> Iterator[Fault]:
    pair = as_candidate([as_line(sentence, brief) for sentence in draft.sentences], brief).aligned_pair()
    flags = run_checks([pair], with_checker=with_checker, device=brief.settings.device)[0].flags
    yield from by_sentence((flag for flag in flags if flag.kind != "omission"), [each.span for each in pair.output])
    numbers = {sentence.passage.span: sentence.number for sentence in brief.article.sentences}
    for flag in flags:
        for span in (flag.source or ()) if flag.kind == "omission" else ():
            yield Fault(replace(flag, source=(span,), output=None), lost=numbers[span])


def _in_headline(headline: EasySentence | None, brief: Brief, with_checker: bool) -> Iterator[Fault]:
    """It is checked against the source's headline too, which is no part of the text. So the flags get no spans."""
    if not headline:
        return
    cited = [brief.title, *(brief.edited_source[number].text for number in headline.cites)]
    lead = [each.text for number, each in enumerate(brief.edited_source[:_LEAD]) if number not in headline.cites]
    text, cited_end = "\n\n".join([*cited, *lead]), len("\n\n".join(cited))
    source = replace(analyse([Article(text)], brief.article.language)[0], parse=brief.article.parse)
    given = [sentence.passage for sentence in source.sentences]
    whole = (0, len(headline.text))
    made = Passage(headline.text, range(*whole), tuple(find_quotations(headline.text, whole)))
    numbers = [number for number, passage in enumerate(given) if passage.span[1] <= cited_end]
    pair = AlignedPair(source, given, [made], [numbers], is_free_rewrite=True)
    for flag in run_checks([pair], with_checker=with_checker, device=brief.settings.device)[0].flags:
        if flag.kind != "omission":
            yield Fault(replace(flag, source=None, output=None), HEADLINE)
