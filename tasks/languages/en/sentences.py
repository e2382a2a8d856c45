"""The words that tell whether a full stop ends an English sentence."""

from functools import partial

from plainpress.tasks.languages.abbreviations import may_be_abbreviation
from plainpress.tasks.languages.word_lists import words
from plainpress.tasks.text.sentences import SentenceRules

FUNCTION_WORDS = words("""
    a an the this that these those some any no each every all both either neither such many most much more other
    i you he she it we they me him her us them my your his its our their there here
    who whom whose which what when where why how whether
    and but or nor so yet because since although though while whereas if unless until as than
    of in on at by for with from to into onto over under about after before between during through against
    without within among despite per including according
    am is are was were be been being has have had having do does did would can could shall should might must
    not also however then now still only even instead therefore thus meanwhile later
""")

SENTENCE_RULES = SentenceRules(
    function_words=FUNCTION_WORDS,
    may_be_abbreviation=partial(may_be_abbreviation, code="en"),
    abbreviations=words("""
        etc inc ltd co corp bros plc jr sr esq dept univ assn ave blvd rd sq ft oz lb lbs hrs yrs al ph.d
        govt natl intl admin mfg est apt ste hwy pkwy
        jan feb apr jun jul aug sep sept oct nov dec calif fla colo conn mich minn tenn ariz okla ala ky va vt
    """),
    leading_abbreviations=words("""
        mr mrs ms messrs dr prof rev hon st mt gen col lt maj capt cmdr adm sgt cpl pte pvt det insp supt
        sen sens rep reps gov pres cllr fr vs v e.g i.e cf approx ca viz
        atty asst assoc comm cmdr brig cdr amb msgr revd rt ald coun const ens spc pfc
    """),
    number_abbreviations=words("no nos art fig vol sec ch p pp para est tel mar c"),
)
