"""English."""

from plainpress.tasks.interfaces.language import Language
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
        keep={"A1": 0.45, "A2": 0.65, "B1": 0.8, "simple": 0.2},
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
    leans_back=phrases(r"""
        ^\W*(?:\S+ ){0,4}(?:he|she|it|they|his|her|its|their|them|him|this|these|those|such|both|another|others?),
        ^\W*(?:that|but|and|or|yet|so|then|instead|still|there|here|later|meanwhile|similarly|likewise|asked),
        (?:he|she|they) (?:said|says|added|adds|told), however, also, too, nevertheless, nonetheless, therefore,
        as a result, in addition, in response, by contrast, in contrast, for example, for instance, the latter,
        the same, the (?:move|comments?|remarks?|claims?|news|pair|incident|decision|findings|idea),
        ^\W*(?:\S+ ){0,4}the (?:company|firm|group|band|club|team|party|bank|man|woman|singer|star|actor|actress|player
        |minister|country|city|film|report|study|deal|case)
    """),
    definite=phrases(r"^the (?-i:[a-z\d])\S*"),
    names_source=phrases(r"""
        (?:that|this|those|these)(?:['’]s| is| was| are| were)(?: at least)? (?:what|according
        |the (?:\w+ )?(?:view|claim|verdict|finding|conclusion|warning|words|message)s?),
        so (?:said|says|claims?), at least that
    """),
    leads_on=phrases("on the one hand(?!.*the other), ^admittedly, ^at first, ^initially"),
    accusation=phrases(r"accus\w+, alleg\w+, charged with, claim(?:s|ed)?, rumou?r\w*, suspected, blam(?:es?|ed)"),
    denial=phrases(r"""
        den(?:y|ies|ied|ial|ying), disputed, disputes, reject(?:s|ed), dismiss(?:es|ed), not guilty, refute[sd],
        retract\w+, corrected, (?:not |un)true, turned out, (?:was|were|is|are) (?:false|wrong|unfounded|a hoax),
        acquitted, cleared of
    """),
    boilerplate=phrases(r"""
        read (?:more|also|next), related(?: \w+)?:.*, see also, click here, sign up, follow us, subscribe,
        (?:photo|photograph|picture|image|credit)s?(?: credit)?(?::| by).*, (?:additional )?reporting by, ©.*,
        (?:written )?by (?-i:(?:[A-Z][\w.'’-]* ){1,3}[A-Z][\w'’-]+)(?:$|(?:,| and| \|)[^.]{0,60}$)
    """),
)
