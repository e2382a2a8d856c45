"""What plainpress must know about a language."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from plainpress.tasks.interfaces.grammar import Grammar
from plainpress.tasks.interfaces.lexicon import Cohesion, DisputeWords, Extras, FactWords, Wording
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Rule
from plainpress.tasks.models.spacy_pipelines import SpacyPipeline
from plainpress.tasks.text.sentences import SentenceRules

Words = frozenset[str]


@dataclass(frozen=True, kw_only=True, eq=False)
class Language:
    """Word lists are in lower case."""

    code: str
    pipeline: SpacyPipeline
    masked_model: str  # the default of `model add`, by its name on Hugging Face
    profiles: Mapping[str, Profile]  # by level
    grammar: Grammar
    rules: Sequence[Sequence[Rule]]  # in groups, by priority
    facts: FactWords
    wording: Wording
    extras: Extras
    cohesion: Cohesion
    disputes: DisputeWords
    sentence_rules: SentenceRules
    function_words: Words
    capitalises_nouns: bool = False
    clause_openers: re.Pattern[str]  # for the level estimate, which needs no parse
