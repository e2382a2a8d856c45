"""Examples after "including".

Before: The firm closed several shops, including the one in Leeds.
After:  The firm closed several shops. These included the one in Leeds.
"""

from collections.abc import Iterator

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.en.closing import prepositional_parts
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import split_before


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener in prepositional_parts(sentence, "including"):
        last = opener.nbor(-2)
        # In "stars from ten countries, including …" either plural may be meant, and so it is with "these".
        is_list = not {"NNS", "NNPS"}.isdisjoint((last.tag_, opener.head.tag_)) and opener.head.i > main.head.i
        is_list &= opener.nbor().pos_ not in ("ADP", "SCONJ", "ADV") and opener.head.ent_type_ != "DATE"
        form = "included" if main.finite.tag_ == "VBD" else "include"
        if is_list and (second := GRAMMAR.as_verb("these", form, opener)):
            yield split_before(opener, second)
