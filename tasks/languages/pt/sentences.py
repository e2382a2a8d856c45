"""The words that tell whether a full stop ends a Portuguese sentence."""

from functools import partial

from plainpress.tasks.languages.abbreviations import may_be_abbreviation
from plainpress.tasks.languages.word_lists import words
from plainpress.tasks.text.sentences import SentenceRules

FUNCTION_WORDS = words("""
    o a os as um uma uns umas esse essa esses essas este esta estes estas isso isto aquele aquela todos todas
    eu ele ela eles elas nós você se lhe seu sua seus suas
    que quem qual quais cujo cuja onde quando como quanto
    e mas ou nem porém porque pois embora enquanto caso
    de do da dos das em no na nos nas num numa por pelo pela pelos pelas para com sem sobre entre até desde após
    ao aos à às contra durante segundo apesar além nesse nessa neste nesta desse dessa disso
    é são foi foram era eram será serão ser está estão estava tem têm tinha há
    não também já ainda só depois antes então assim lá agora hoje mais contudo entretanto
""")

SENTENCE_RULES = SentenceRules(
    function_words=FUNCTION_WORDS,
    may_be_abbreviation=partial(may_be_abbreviation, code="pt"),
    abbreviations=words("etc ltda cia inc jr min séc a.c d.c jan fev abr jun jul ago nov hab spp"),
    leading_abbreviations=words("""
        sr sra srs sras srta dr dra drs prof profa eng exmo exma ilmo av sto sta st mr mrs gen cel ten sgt dep des
        gov pe aprox p.ex cf vs apto
        arq arqt enf adv eng.º eng.ª dr.ª sr.ª prof.ª exmos sen pres sec dir brig alm maj cmte cmdt insp rev mons
        rod trav pç lg estr al cond ed univ fac depto
    """),
    number_abbreviations=words("art arts n nº núm pág págs p pp fl fls tel cap vol proc r"),
)
