"""German."""

from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.languages.de.cohesion import COHESION
from plainpress.tasks.languages.de.disputes import DISPUTES
from plainpress.tasks.languages.de.extras import EXTRAS
from plainpress.tasks.languages.de.facts import FACTS
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.rules import RULES
from plainpress.tasks.languages.de.sentences import FUNCTION_WORDS, SENTENCE_RULES
from plainpress.tasks.languages.de.wording import WORDING
from plainpress.tasks.languages.profiles import profiles
from plainpress.tasks.languages.word_lists import phrases
from plainpress.tasks.models.spacy_pipelines import SpacyPipeline

LANGUAGE = Language(
    code="de",
    # The small pipeline takes too many verbs for nouns and adjectives.
    pipeline=SpacyPipeline(
        "de_core_news_md", "3.8.0", "c893399593b3beefb3feef6366c1f82a35cbaa3376f3045f6563d5039f91b1fc"
    ),
    masked_model="google-bert/bert-base-german-cased",
    profiles=profiles(
        words_per_sentence={"A1": 9, "A2": 10, "B1": 12, "simple": 11},
        summary_share=0.05,
    ),
    grammar=GRAMMAR,
    rules=RULES,
    facts=FACTS,
    wording=WORDING,
    sentence_rules=SENTENCE_RULES,
    function_words=FUNCTION_WORDS,
    capitalises_nouns=True,
    clause_openers=phrases(r"""
        dass, weil, wenn, obwohl, während, nachdem, bevor, falls, ob, damit, sodass, indem, wobei, wo, sofern,
        (?<=,\s)(?:\w+ )?(?:d(?:er|ie|as|em|en|eren|essen|enen)|welche\w?), (?<=,\s)(?:um|was|wie|als|da)
    """),
    extras=EXTRAS,
    cohesion=COHESION,
    disputes=DISPUTES,
)
