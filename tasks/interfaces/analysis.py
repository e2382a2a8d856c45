"""An article as the engines and the checks get it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from plainpress.tasks.article import Article
from plainpress.tasks.glossary import Glossary
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.interfaces.parsed_sentence import Parse
from plainpress.tasks.text.sentences import SourceSentence


@dataclass(frozen=True)
class Analysis:
    """It is made once for an article, and does not depend on the level."""

    article: Article
    language: Language
    sentences: Sequence[SourceSentence]
    parse: Parse  # parses a text on first use only. Articles that were analysed together share it
    glossary: Glossary = field(default_factory=Glossary)  # the publisher's rows that bear on this article
