"""A closing infinitive with "um … zu".

Before: Die Stadt baut eine neue Brücke, um den Verkehr zu entlasten.
After:  Die Stadt baut eine neue Brücke. Das Ziel ist, den Verkehr zu entlasten.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import closing_phrases
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.word_lists import phrases

# After these, "um … zu" gives a measure or a need, and no aim.
_NO_AIM = phrases(r"""
    zu (?!m\b)[a-zäöü]+, genug, genüg\w+, (?:aus)?reich\w+, brauch\w+, benötig\w+, nötig, notwendig, erforderlich,
    fehl\w+, m[uü]ss\w*, zeit, geld, grund, anlass,
    da(?:r[aüu]\w+|von|für), nutz\w+, genutzt, dien\w+, bleib\w+, alles, viel, mehr, was
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for opener, rest in closing_phrases(sentence, "um"):
        before = sentence.doc[: opener.i]
        is_infinitive = opener.tag_ == "KOUI" and (rest[-1].tag_ == "VVIZU" or rest[-2].tag_ == "PTKZU")
        is_sequel = has_word(rest, ("dann", "danach", "später", "schließlich", "anschließend", "können", "müssen"))
        if is_infinitive and not is_sequel and not _NO_AIM.search(before.text) and not has_word(rest, ("sich", "um")):
            verb = "war" if GRAMMAR.is_past(sentence.root) else "ist"
            yield Edit((piece(before), piece("das Ziel", verb, ",", rest)), refers_back=True)
