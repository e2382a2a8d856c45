"""Portuguese."""

from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.languages.profiles import profiles
from plainpress.tasks.languages.pt.cohesion import COHESION
from plainpress.tasks.languages.pt.disputes import DISPUTES
from plainpress.tasks.languages.pt.extras import EXTRAS
from plainpress.tasks.languages.pt.facts import FACTS
from plainpress.tasks.languages.pt.grammar import GRAMMAR
from plainpress.tasks.languages.pt.rules import RULES
from plainpress.tasks.languages.pt.sentences import FUNCTION_WORDS, SENTENCE_RULES
from plainpress.tasks.languages.pt.wording import WORDING
from plainpress.tasks.languages.word_lists import phrases
from plainpress.tasks.models.spacy_pipelines import SpacyPipeline

LANGUAGE = Language(
    code="pt",
    pipeline=SpacyPipeline(
        "pt_core_news_md", "3.8.0", "deb8baca04613fa8492d3219fc59217801355dc63aa5f3b6f7bb5b635cee6569"
    ),
    masked_model="neuralmind/bert-base-portuguese-cased",
    profiles=profiles(
        words_per_sentence={"A1": 10, "A2": 13, "B1": 15, "simple": 14},
        summary_share=0.2,
    ),
    grammar=GRAMMAR,
    rules=RULES,
    facts=FACTS,
    wording=WORDING,
    sentence_rules=SENTENCE_RULES,
    function_words=FUNCTION_WORDS,
    clause_openers=phrases(r"""
        que, porque, quando, embora, enquanto, onde, cuj[oa]s?, qual, quais, pois, (?<=,\s)\w+ndo
    """),
    extras=EXTRAS,
    cohesion=COHESION,
    disputes=DISPUTES,
)
