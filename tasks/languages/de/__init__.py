"""German."""

from plainpress.tasks.interfaces.language import Language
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
        keep={"A1": 0.4, "A2": 0.45, "B1": 0.6, "simple": 0.05},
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
    leans_back=phrases(r"""
        ^\W*(?:\S+ ){0,4}(?:er|sie|ihn|ihm|ihnen|seine?[mnrs]?|ihre?[mnrs]?|dies|diese[mnrs]?|solche[mnrs]?|beiden?),
        ^\W*(?:aber|und|oder|doch|denn|so|dann|da|dort|auch|deren|dessen|andere|weitere|gleichzeitig|zugleich|zuvor),
        ^\W*(?:das|der|die) (?:ist|war|sei|sind|hat|habe|wird|soll|kann|\w+te|geht|gilt|heißt|zeigt|bedeutet),
        ^\W*da(?:bei|für|zu|her|durch|von|mit|nach|gegen|r[aeiouü]\w+), ^\W*(?:anschließend|später|stattdessen|sonst),
        deshalb, deswegen, demnach, demzufolge, außerdem, zudem, allerdings, jedoch, dennoch, trotzdem, hingegen,
        aber, ebenfalls, ebenso, letztere[mnrs]?, sei, seien, habe, hätten?, werde, könne, müsse, solle, wolle, gebe,
        (?:sagte|so|betonte|erklärte) (?:er|sie), hieß es, heißt es, würden?, ich, wir, unser\w*, damals, vorher,
        d\w{2}selben?,
        da(?:bei|für|zu|durch|von|gegen|nach|hinter|r[aeiouü]\w+)(?!,), mache, liege, gehe, stehe, komme, bleibe, lasse,
        dürfe, wisse, sehe, gelte, handle, weitere[mnrs]?, andere[mnrs]?, dort, hier,
        ^\W*(?:\S+ ){0,4}(?:der|die|das) (?:unternehmen|konzern|firma|verein|klub|partei|mann|frau|minister(?:in)?
        |sprecher(?:in)?|behörde|gericht|land|stadt|studie|bericht|\d+-jährigen?)
    """),
    definite=phrases(r"^(?:der|die|das) \S+(?= (?-i:[a-zäöü]))"),
    names_source=phrases(r"""
        (?:das|dies|so) (?:\w+ )?(?:(?:teil|sag|erklär|bestätig|ergab|zeig|schreib|schrieb|bericht|meld|behaupt|gab)\w*
        |geht aus|hei(?:ß|ss)t es|hie(?:ß|ss) es|lautet),
        (?:das|dies) (?:hat|haben) .{1,80} (?:mitgeteilt|gesagt|ergeben)
    """),
    leads_on=phrases(
        "zwar(?!.*\\b(?:aber|doch|jedoch|allerdings)\\b), einerseits(?!.*andererseits), zum einen(?!.*zum anderen)"
    ),
    accusation=phrases(
        r"\w*vorw[uü]rf\w*, vorgeworfen, beschuldig\w+, behaupte\w+, gerücht\w*, (?:wirft|warf|werfen) .{1,80} vor"
    ),
    denial=phrases(r"""
        bestr(?:itt|itten|eitet|eiten), dementi\w+, widersp(?:rach|richt), (?:wies|weist|wiesen|weisen) .{1,80} zurück,
        zurückgewiesen, unschuldsvermutung, nicht schuldig, (?:stritt|streitet) .{1,80} ab, korrigierte?, falschmeldung,
        als (?:falsch|unwahr|haltlos), (?:stimm[te]|zutreffend) nicht, freigesprochen
    """),
    boilerplate=phrases(r"""
        lesen sie (?:auch|mehr), mehr zum thema, (?:foto|bild|bildrechte|quelle|text|autor(?:in)?)s?:.*,
        dieses thema im,
        \((?:apa|dpa|afp|sda|red|reuters), \([^()]{3,60}\d{4}\)$.*, ©.*, MDR(?: \w+)? \([\w/,\s]+\)$.*,
        von (?-i:(?:[A-ZÄÖÜ][\w.-]* ){1,2}[A-ZÄÖÜ][\w-]+)(?:$|(?:,| und)[^.]{0,60}$)
    """),
)
