"""Puts the glossary's, the lists' and the lexicon's easier words into one article."""

from collections.abc import Callable
from functools import partial

from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.steps.lexicon import load_lexicon
from plainpress.tasks.steps.words import LexicalSimplifier
from plainpress.tasks.text.passage import LONGEST_SENTENCE, Passage
from plainpress.tasks.text.quotations import find_quotations


def needs_lexicon(sentence: Passage, language: Language, profile: Profile) -> bool:
    """A sentence with an "I" or "we" outside quotation marks is somebody's own words all the same."""
    if len(sentence.text) > LONGEST_SENTENCE or not load_lexicon(language).may_apply(sentence, profile):
        return False
    return all(sentence.quotation_at(word.start()) for word in language.wording.first_person.finditer(sentence.text))


def easer(
    sentence: Passage, words: LexicalSimplifier, article: Analysis, profile: Profile, *, with_verbs: bool = True
) -> Callable[..., Passage]:
    """`words.simplify` for a source sentence and its pieces. The lexicon's words are chosen once, so that all agree."""
    swaps = {}
    if needs_lexicon(sentence, article.language, profile):
        [parsed] = article.parse([sentence])
        swaps = dict(load_lexicon(article.language).swaps(parsed, profile, with_verbs=with_verbs))
    return partial(words.simplify, swaps=swaps)


def easy_title(words: LexicalSimplifier, article: Analysis, profile: Profile) -> str | None:
    """The headline, if a word of it is replaced. A tagger cannot be trusted with a headline's verbs."""
    text = article.article.title or ""
    if not profile.level or not text.strip() or len(text) > LONGEST_SENTENCE:
        return None
    whole = (0, len(text))
    title = words.protect(Passage.cut_from(text, whole, tuple(find_quotations(text, whole))))
    eased = easer(title, words, article, profile, with_verbs=False)(title, article.parse)
    return eased.text if eased.text != title.text else None
