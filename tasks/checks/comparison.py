"""Checking an output that comes as plain text, as a generator's does."""

from plainpress.tasks.checks import find_faults
from plainpress.tasks.checks.alignment import align
from plainpress.tasks.checks.reading import Reading
from plainpress.tasks.editing.easing import load_easer
from plainpress.tasks.glossary import Glossary
from plainpress.tasks.languages.language import Language
from plainpress.tasks.result import Comparison, Flag, Sentence
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.sentences import find_sentences


def read_eased(sentence: Passage, language: Language) -> Reading:
    """With the listed edits on both sides, "purchased" and "bought" are the same word."""
    return Reading(load_easer(language.code, "A2", Glossary()).ease(sentence), language)


def compare(source: str, output: str, title: str, language: Language) -> Comparison:
    given, made = ([each.passage for each in find_sentences(text, language)] for text in (source, output))
    if given and not made:
        return Comparison((), (Flag("unsupported", "the output is empty", source=((0, len(source)),), output=()),))
    before, after = ([read_eased(passage, language) for passage in side] for side in (given, made))
    alignment = align(before, after)
    sentences = (
        Sentence(passage.text, tuple(before[number].span() for number in numbers))
        for passage, numbers in zip(made, alignment, strict=True)
    )
    return Comparison(tuple(sentences), tuple(find_faults(before, after, alignment, language, title)))
