"""The English words of accusations and replies."""

from plainpress.tasks.interfaces.lexicon import DisputeWords
from plainpress.tasks.languages.word_lists import phrases

DISPUTES = DisputeWords(
    accusation=phrases(r"""
        accus\w+, alleg\w+, blam(?:es?|ed|ing), complain\w+, scandal, wrongdoing, misconduct, fraud\w*, corrupt\w*,
        brib\w+, abuse[sd]?, negligen\w+, breach\w*, violat\w+, illegal\w*, unlawful\w*, cover-up, misled, misleading,
        lied, critici[sz]\w+, critics, condemn\w*, denounc\w+, slam(?:s|med), attack(?:ed|ing) (?:the|his|her|\w+['’]s),
        branded, (?:hit|hits|lashed) out, under fire, rebuk\w+, censur\w+, failings, outcry, backlash, anger\w*, angry,
        protest\w*, row, controvers\w+, opponents, oppos(?:e|es|ed), campaigners, su(?:e|es|ed|ing), lawsuits?,
        legal (?:action|challenge|battle|fight), court, damages, libel, injunction, tribunal, suspect\w*, investigat\w+,
        inquiry, probe, arrest\w*, detained, charged, charges (?:of|against), indict\w+, prosecut\w+, on trial,
        convict\w+, guilty, sentenced, jailed, fined, banned, suspen(?:ded|sions?), sacked, ruled against,
        call(?:s|ed|ing) (?:on|for), urg(?:es?|ed|ing), demand(?:ed|ing), (?:on|to|a|the) strikes?, rumou?r\w*
    """),
    rebuttal=phrases(r"""
        den(?:y|ies|ied|ials?|ying), refut\w+, rebut\w+, disput(?:es|ed) (?:the|this|that|these|it), not guilty,
        (?:reject|dismiss)\w* (?:\S+ ){0,3}(?:claim|allegation|accusation|charge|criticism|report|suggestion|finding)s?,
        (?:claim|allegation|accusation|charge|criticism)s? (?:\S+ ){0,3}(?:rejected|dismissed|dropped), innocen(?:t|ce),
        no (?:wrongdoing|evidence|truth|case to answer|further action|suggestion), (?:no|any)thing wrong,
        (?:not |un)true, unfounded, baseless, groundless, without (?:merit|foundation|charge|admitting), out of context,
        smear, politically motivated, (?:hit|hits) back, (?:stood|stands) by, (?:played|plays) down,
        co-?operat\w+ (?:fully|with), (?:will|would|to|may|an|the|their|his|her|its) appeal(?! (?:to|for|of)\b),
        appeal(?:s|ed|ing) against, (?:is|are|has|have) appeal(?:ing|ed)(?! (?:to|for)\b), vigorously,
        clear (?:his|her|their) names?, retrial,
        (?:fight|contest|challeng)\w* (?:the|these|that|this) (?:charges?|case|claims?|ruling|verdict|decision|fine),
        acquit\w+, cleared (?:\w+ )?of, exonerat\w+, overturn\w+, quashed, thrown out, no comment,
        (?:(?:declin|refus)\w+ to|not|\w+n['’]t|cannot) (?:\w+ )?(?:comment|respond|discuss|be (?:reached|drawn)),
        for comment, yet to (?:respond|comment)
    """),
    correction=phrases(r"""
        correction, corrected, retract\w+, an earlier version, misquoted, turned out, false alarm, a hoax,
        (?:was|were|is|are|proved|be) (?:false|wrong|mistaken|incorrect|a mistake)
    """),
    response=phrases(r"""
        insist\w*, maintain(?:s|ed), defend(?:s|ed|ing)?, responded, responding, in response, replied, countered,
        for (?:its|his|her|their) part, apolog\w+, sorry, regret\w*, admit(?:s|ted), acknowledged, reject(?:s|ed),
        dismiss(?:es|ed), complied, good faith
    """),
    representative=phrases(r"""
        spokes\w+, lawyers?, solicitors?, barristers?, attorneys?, counsel, defen[cs]e (?:team|said|argued), legal team,
        publicist, press office\w*, (?:a|its|his|her|their|full|\w+['’]s) statement, on behalf of,
        (?:his|her|their) client
    """),
    accuser=phrases(r"police, prosecut\w+, attorney general, district attorney, plaintiffs?, claimants?, victims?"),
    party=phrases(r"""
        government, ministers?, ministry, department, council, company, firm, bank, club, airline, hospital, school,
        university, management, owners?, landlord, operator, employer, authority, agency, party, church, army, trust,
        mayor, manager, director, chairman, chief executive, board, treasury, defendants?
    """),
    contrast=phrases(r"^\W*(?:but|yet|still,|nevertheless|nonetheless|in fact|even so), however"),
)
