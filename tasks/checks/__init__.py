"""The fact checks. They see only a source and an output, so they judge any engine's work."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from plainpress.tasks.checks import figures, names, qualifiers, roles, speech, support
from plainpress.tasks.checks.pair import Pair, Source
from plainpress.tasks.checks.reading import Reading
from plainpress.tasks.languages.language import Language
from plainpress.tasks.result import Flag
from plainpress.tasks.text.passage import LONGEST_SENTENCE, Passage

_OF_A_SENTENCE = (
    roles.swapped_roles,
    names.changed_names,
    figures.changed_figures,
    qualifiers.added_negations,
    speech.changed_quotations,
    speech.claim_cut_loose,
    support.loops,
)
_OF_ALL_FROM_ONE_SOURCE = (qualifiers.lost_qualifiers, speech.lost_attribution)

_LEAST_REPEATED_WORDS = 3


def find_faults(
    source: Sequence[Reading],
    output: Sequence[Reading],
    alignment: Sequence[Sequence[int]],
    language: Language,
    title: str = "",
) -> list[Flag]:
    """`alignment` gives the source sentences of each output sentence. A sentence that is a copy costs nothing."""
    heading, nothing = (Reading(Passage.cut_from(text, (0, len(text))), language) for text in (title, ""))
    article = Source([heading, *source])
    flags = [*_repeated(source, output, alignment), *_speech_without_speaker(source, output, alignment)]
    made_from: dict[int, list[Reading]] = defaultdict(list)
    for sentence, numbers in zip(output, alignment, strict=True):
        for number in numbers:
            made_from[number].append(sentence)
        pair = Pair(Reading.joined([source[number] for number in numbers] or [nothing]), sentence, article)
        if not _is_copy(pair):
            flags += _of_a_sentence(pair)
    for number, sentences in made_from.items():
        pair = Pair(source[number], Reading.joined(sentences), article)
        if not _is_copy(pair) and not _is_too_long(pair):
            flags += [flag for check in _OF_ALL_FROM_ONE_SOURCE for flag in check(pair)]
    return sorted(dict.fromkeys(flags), key=lambda flag: flag.output or ())


def _is_copy(pair: Pair) -> bool:
    return pair.source.passage.text == pair.output.passage.text


def _is_too_long(pair: Pair) -> bool:
    return max(len(pair.source.passage.text), len(pair.output.passage.text)) > LONGEST_SENTENCE


def _of_a_sentence(pair: Pair) -> list[Flag]:
    if _is_too_long(pair):
        return [
            pair.flag("unchecked", f"a changed sentence of more than {LONGEST_SENTENCE:,} characters is not checked")
        ]
    if invented := support.unsupported(pair):
        return [invented]  # the other checks would only say the same of each word
    return [flag for check in _OF_A_SENTENCE for flag in check(pair)]


def _repeated(
    source: Sequence[Reading], output: Sequence[Reading], alignment: Sequence[Sequence[int]]
) -> Iterator[Flag]:
    """A sentence may come once for each source sentence that it is made from."""
    made: Counter[tuple[str, ...]] = Counter()
    given = Counter(sentence.passage.text for sentence in source)
    for sentence, numbers in zip(output, alignment, strict=True):
        texts = [source[number].passage.text for number in numbers]
        made[key := (sentence.passage.text, *texts)] += 1
        allowed = max((given[text] for text in texts), default=1)
        if made[key] == allowed + 1 and sentence.passage.words >= _LEAST_REPEATED_WORDS:
            spans = tuple(source[number].span() for number in numbers)
            yield Flag("repetition", "this sentence has been said before", source=spans, output=(sentence.span(),))


def _speech_without_speaker(
    source: Sequence[Reading], output: Sequence[Reading], alignment: Sequence[Sequence[int]]
) -> Iterator[Flag]:
    """Quoted or reported speech that names no speaker needs the sentence before it, or an attribution of its own."""
    used = {number for numbers in alignment for number in numbers}
    for at, numbers in enumerate(alignment):
        if len(numbers) != 1 or not numbers[0] or numbers[0] - 1 in used:
            continue
        said, dropped, around = source[numbers[0]], source[numbers[0] - 1], output[max(0, at - 1) : at + 2]
        had_speaker = speech.is_speech(said) and (speech.is_speech(dropped) or speech.attributions(dropped))
        if had_speaker and not any(map(speech.attributions, (said, *around))):
            message = "this is somebody's speech, and the sentence that names the speaker is gone"
            yield Flag("attribution", message, source=(dropped.span(), said.span()), output=(output[at].span(),))
