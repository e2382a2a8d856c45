"""English."""

from plainpress.tasks.languages.en.facts import FACTS
from plainpress.tasks.languages.en.grammar import EnglishGrammar
from plainpress.tasks.languages.en.wording import WORDING
from plainpress.tasks.languages.language import Language, Profile, phrases, words
from plainpress.tasks.spacy_pipelines import SpacyPipeline

LANGUAGE = Language(
    code="en",
    names=words("eng english englisch inglês"),
    pipeline=SpacyPipeline(
        "en_core_web_sm", "3.8.0", "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
    ),
    masked_model="google-bert/bert-base-cased",
    profiles={"A1": Profile(10, 0.45), "A2": Profile(13, 0.65), "B1": Profile(16, 0.8), "simple": Profile(14, 0.2)},
    grammar=EnglishGrammar(),
    facts=FACTS,
    wording=WORDING,
    function_words=words("""
        a an the this that these those some any no each every all both either neither such many most much more other
        i you he she it we they me him her us them my your his its our their there here
        who whom whose which what when where why how whether
        and but or nor so yet because since although though while whereas if unless until as than
        of in on at by for with from to into onto over under about after before between during through against
        without within among despite per including according
        am is are was were be been being has have had having do does did would can could shall should might must
        not also however then now still only even instead therefore thus meanwhile later
    """),
    clause_openers=phrases(r"""
        that, which, who, whom, whose, where, when, while, because, although, though, if, unless, since, whereas,
        whether, until, (?<=,\s)\w+ing
    """),
    abbreviations=words("""
        etc inc ltd co corp bros plc jr sr esq dept univ assn ave blvd rd sq ft oz lb lbs hrs yrs al ph.d
        jan feb apr jun jul aug sep sept oct nov dec calif fla colo conn mich minn tenn ariz okla ala ky va vt
    """),
    leading_abbreviations=words("""
        mr mrs ms messrs dr prof rev hon st mt gen col lt maj capt cmdr adm sgt cpl pte pvt det insp supt
        sen sens rep reps gov pres cllr fr vs v e.g i.e cf approx ca viz
    """),
    number_abbreviations=words("no nos art fig vol sec ch p pp para est tel mar c"),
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
