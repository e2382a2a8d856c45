"""English."""

from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.languages.en.cohesion import COHESION
from plainpress.tasks.languages.en.disputes import DISPUTES
from plainpress.tasks.languages.en.extras import EXTRAS
from plainpress.tasks.languages.en.facts import FACTS
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.en.rules import RULES
from plainpress.tasks.languages.en.sentences import FUNCTION_WORDS, SENTENCE_RULES
from plainpress.tasks.languages.en.wording import WORDING
from plainpress.tasks.languages.profiles import profiles
from plainpress.tasks.languages.word_lists import phrases
from plainpress.tasks.models.spacy_pipelines import SpacyPipeline

LANGUAGE = Language(
    code="en",
    pipeline=SpacyPipeline(
        "en_core_web_sm", "3.8.0", "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
    ),
    masked_model="google-bert/bert-base-cased",
    profiles=profiles(
        words_per_sentence={"A1": 10, "A2": 13, "B1": 16, "simple": 14},
        summary_share=0.2,
    ),
    grammar=GRAMMAR,
    rules=RULES,
    facts=FACTS,
    wording=WORDING,
    sentence_rules=SENTENCE_RULES,
    function_words=FUNCTION_WORDS,
    clause_openers=phrases(r"""
        that, which, who, whom, whose, where, when, while, because, although, though, if, unless, since, whereas,
        whether, until, (?<=,\s)\w+ing
    """),
    extras=EXTRAS,
    cohesion=COHESION,
    disputes=DISPUTES,
)
