"""The English words by which a sentence depends on another."""

from plainpress.tasks.interfaces.lexicon import Cohesion
from plainpress.tasks.languages.word_lists import phrases

COHESION = Cohesion(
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
)
