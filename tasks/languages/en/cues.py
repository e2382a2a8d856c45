"""The English words that the guard looks for."""

from plainpress.tasks.interfaces.grammar import Cues
from plainpress.tasks.languages.word_lists import links, phrases, words

CUES = Cues(
    coordinators=words("and but yet so"),
    contrasts=words("but yet although though whereas"),
    relatives=words("who whom which where when"),
    personal_pronouns=words("he she it they him her them his its their"),
    links=links("""
        although=but,however though=but,however whereas=by,contrast while=meanwhile because=because,so following=after
        before=then that=this
        but=but,however yet=but,however so=so where=there when=at,that,time
    """),
    glue=words("and also with the this these is are was were came comes aim a an be to"),
    plural_pronoun="they",
    reporting=phrases(r"""
        sa(?:y|ys|id|ying), t(?:ell|ells|old|elling), add(?:s|ed|ing), wr(?:ote|ites), (?:den|repl|testif)(?:y|ie[sd]),
        (?:claim|insist|warn|suggest|report|predict|expect|fear|suspect|maintain|contend|assert|reckon)(?:s|ed|ing)?,
        (?:reveal|confirm|stress|explain|comment|remark|recall|doubt|forecast|(?<!the\s)show|hint|vow|demand)(?:e?s|ed|ing)?,
        (?:recommend|complain|protest|ask|seem|appear|pretend|learn|reason|respond|caution)(?:s|ed|ing)?,
        (?:assum|alleg|argu|believ|hop|(?<!a\s)not|(?<!the\s)stat|estimat|indicat|announc|declar|conced|acknowledg)(?:e[sd]?|ing),
        (?:conclud|promis|pledg|propos|accus|(?<!the\s)rul|agre|speculat|suppos|imagin|urg|emphasi[sz]|observ)(?:e[sd]?|ing),
        describ(?:e[sd]?|ing), (?:recount|tweet|boast)(?:s|ed)?, jok(?:es|ed), quip(?:s|ped), understands? that,
        alleg\w+, swor[en], charg(?:es|ed) that,
        admit(?:s|ted|ting)?, thinks?, thought, f(?:eel|eels|elt), found, finds?, heard, understood, shown,
        point(?:s|ed) out, rumou?r(?:s|ed)?, allegations?, speculation, concerns?, concerned, worried, confident,
        convinced, belief, view, evidence, (?:un)?likely, possible, untrue, false, myth
    """),
    asserting=phrases(r"""
        sa(?:y|ys|id), t(?:ell|ells|old), add(?:s|ed), wr(?:ote|ites), admit(?:s|ted)?,
        (?:claim|insist|warn|report|predict|maintain|confirm|explain|reveal)(?:s|ed)?, stress(?:es|ed),
        (?:argu|alleg|announc|estimat|conced|acknowledg|believ)e[sd]?, stated, noted,
        (?:conclud|declar|indicat)e[sd], (?:suggest|recall|comment|remark)(?:s|ed), pointed,
        forecast, show(?:s|ed), found, ruled, thinks?, joked, replied, (?:promis|pledg)e[sd], vow(?:s|ed), according to
    """),
    statement_glue=words("that according to says say"),
    sourcing=phrases(r"""
        according to, reportedly, allegedly, supposedly, apparently, (?:by|on) (?:\S+ ){1,2}account,
        in (?:\S+ ){1,3}(?:view|opinion|words|version|(?<!current\s)account|eyes),
        (?:is|are|was|were) (?:said|thought|believed|alleged|understood|rumou?red) to
    """),
    hedge=phrases("(?-i:may), might, could, would, should, perhaps, maybe, probably, possibly, hopefully"),
    doubt=phrases("alleged, suspected, supposed, apparent, possible, potential, would, fake, bogus, former, proposed"),
    negation=phrases(r"not, \w+n['’]t, cannot, no, never, nobody, nothing, none, neither, nor, hardly, without, few"),
    condition=phrases("""
        if, unless, whether, provided (?:that|the|an?|it|he|she|they), providing, as long as, in case, assuming,
        whenever, except, on condition, in the event
    """),
    limit=phrases(r"""
        (?:up )?until, till, since, for (?:\S+ ){0,2}(?:days|weeks|months|years|decades|a while|a time), in the past,
        once, formerly, previously, at first, initially, in (?:\S+ ){1,2}(?:dream|film|novel|story|play|game|exercise)
    """),
    paired=phrases("not (?:only|just|merely), either, neither"),
)
