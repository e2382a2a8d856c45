"""Flags speech that has lost its speaker, because the preceding sentence with the name was dropped."""

from collections.abc import Iterator, Sequence

from plainpress.tasks.checks.exact.article_pair import ArticlePair, for_each_article
from plainpress.tasks.checks.exact.speech import attributions, is_speech
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_article(pairs, _speech_without_speaker)


def _speech_without_speaker(article: ArticlePair) -> Iterator[Flag]:
    source, output = article.source, article.output
    used = {number for numbers in article.alignment for number in numbers}
    for at, numbers in enumerate(article.alignment):
        if len(numbers) != 1 or not numbers[0] or numbers[0] - 1 in used:
            continue
        said, dropped, around = source[numbers[0]], source[numbers[0] - 1], output[max(0, at - 1) : at + 2]
        had_speaker = is_speech(said) and (is_speech(dropped) or attributions(dropped))
        if had_speaker and not any(map(attributions, (said, *around))):
            message = "this is somebody's speech, and the sentence that names the speaker is gone"
            yield Flag("attribution", message, source=(dropped.span(), said.span()), output=(output[at].span(),))
