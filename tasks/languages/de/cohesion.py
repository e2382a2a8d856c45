"""The German words by which a sentence depends on another."""

from plainpress.tasks.interfaces.lexicon import Cohesion
from plainpress.tasks.languages.word_lists import phrases

COHESION = Cohesion(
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
)
