"""The English words that carry facts."""

import re

from plainpress.tasks.interfaces.lexicon import FactWords
from plainpress.tasks.languages.word_lists import alias_groups, counting, phrases, synonyms, words

FACTS = FactWords(
    endings=re.compile(r"(?:['’]s|ie[sd]|ing|e[sd]|ly|[esy])$"),
    thousands_mark=",",
    numbers=counting(
        """two three,third four,fourth five,fifth six,sixth seven,seventh eight,eighth nine,ninth ten,tenth eleven
        twelve,dozen thirteen fourteen fifteen sixteen seventeen eighteen nineteen""",
        2,
    )
    | counting("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
    weak_numbers=synonyms("0=zero 0.5=half 1=one,first,once,a,an 2=second,twice,both"),
    and_a_half="[ -]and[ -]a[ -]half",
    multipliers=synonyms("""
        100=hundred,hundreds 1e3=thousand,thousands,k 1e6=million,millions,m 1e9=billion,billions,bn 1e12=trillion,tn
    """),
    short_multipliers=words("k m bn tn"),
    magnitudes=words("hundreds thousands millions billions"),
    minus="minus|negative",
    below_zero="below zero|below freezing",
    has_day_first=False,
    units=synonyms("""
        %=%,percent,per_cent points=percentage_points,percentage_point,points,point EUR=€,euro,euros
        USD=$,us$,dollar,dollars GBP=£,pound,pounds yen=¥,yen CHF=chf,francs,swiss_francs cents=cents,cent,pence
        km=km,kilometres,kilometers,kilometre,kilometer m=metres,meters,metre,meter cm=cm,centimetres,centimeters
        mm=mm,millimetres miles=miles,mile feet=ft,feet,foot yards=yards,yard inches=inches,inch mph=mph km/h=km/h,kph
        kg=kg,kilograms,kilos g=grams t=tonnes,tons,tonne,ton l=litres,liters ha=hectares acres=acres
        degrees=°c,degrees s=seconds min=minutes,minute,mins h=hours,hour d=days,day weeks=weeks,week
        months=months,month years=years,year decades=decades am=am pm=pm
    """),
    bounds=synonyms("""
        more=more_than,over,at_least,above,in_excess_of
        less=less_than,fewer_than,under,up_to,at_most,below,almost,nearly
    """),
    roughly="about|around|roughly|approximately|some|close to",
    fractions=synonyms("""
        50=half,one_in_two 33.3=a_third,one_third,one-third,one_in_three 66.7=two_thirds,two-thirds,two_in_three
        25=a_quarter,one_quarter,one_in_four 75=three_quarters,three-quarters,three_in_four
        20=a_fifth,one_fifth,one_in_five 10=a_tenth,one_tenth,one_in_ten
    """),
    aliases=alias_groups(r"""
        USA?\b|U\.S\.|United States|America; UK\b|U\.K\.|United Kingdom|(?:Great )?Brit;
        EU\b|Europe; UN\b|United Nations; Lib Dem|Liberal Dem;
        Dutch|Holland|Netherlands; France|French; Spain|Spanish; Wales|Welsh; Ireland|Irish; Denmark|Danish|Danes;
        Poland|Polish|Poles; Finland|Finn; Swiss|Switzerland; China|Chinese; Tory|Tories|Conservative
    """),
    capitalised_nouns=words("""
        tv mp mps ceo ok id dna pc cd cds dvd dvds ai parliament government congress senate internet president prime
        minister king queen church mr mrs ms dr
    """),
    months=counting("January February March April May June July August September October November December", 1),
    days=counting("Monday Tuesday Wednesday Thursday Friday Saturday Sunday yesterday today tomorrow", 1),
    negation=phrases(r"""
        not(?! (?:only|just)\b), \w+n['’]t, cannot, no(?!\. \d), never, nobody, no-one, nothing, nowhere, none,
        neither, without, unable
    """),
    denial=phrases(r"""
        den(?:y|ies|ied|ial|ying), disputed, disputes, reject(?:s|ed), dismiss(?:es|ed), not guilty, refute[sd],
        retract\w+, corrected, (?:not |un)true, turned out, (?:was|were|is|are) (?:false|wrong|unfounded|a hoax),
        acquitted, cleared of
    """),
    hedge=phrases("""
        alleged(?:ly)?, suspected, reportedly, supposed(?:ly)?, apparent(?:ly)?, purported(?:ly)?, presum(?:ed|ably),
        perhaps, maybe, probabl[ey], possibl[ey], potential(?:ly)?, likely, (?-i:may), might, could, seem(?:s|ed)?,
        appear(?:s|ed)? to, unconfirmed, rumou?red, (?:thought|believed|understood|expected) to,
        suspects?(?= that), suspicion
    """),
    saying=phrases("""
        sa(?:y|ys|id|ying), t(?:ell|ells|old), add(?:s|ed), wr(?:ote|ites), thinks?, admit(?:s|ted)?,
        (?:claim|insist|warn|suggest|report|predict|fear|maintain|assert|reckon|confirm|stress|explain)(?:s|ed)?,
        (?:alleg|argu|believ|estimat|announc|declar|conced|accus|indicat|acknowledg)e[sd]?, stated, noted, revealed
    """),
    agent_marks=words("by"),
    object_marks=words("to from with for against at on in of about over into"),
)
