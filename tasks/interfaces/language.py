"""What plainpress must know about a language."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from plainpress.tasks.interfaces.grammar import Grammar
from plainpress.tasks.interfaces.lexicon import FactWords, Wording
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
    sentence_rules: SentenceRules
    function_words: Words
    capitalises_nouns: bool = False
    clause_openers: re.Pattern[str]  # for the level estimate, which needs no parse

    # Selection keeps the sentence before one that refers back to it ("She …"), and the denial of any claim that it
    # keeps.
    leans_back: re.Pattern[str]
    definite: re.Pattern[str]  # an opening that assumes an earlier mention: "The film"
    names_source: re.Pattern[str]  # opens a sentence that says who said the one before it
    leads_on: re.Pattern[str]  # half of a thought, which the next sentence ends: "zwar"
    accusation: re.Pattern[str]
    denial: re.Pattern[str]  # or a correction
    boilerplate: re.Pattern[str]  # matches at the start of a byline, a credit or a "read more" line
