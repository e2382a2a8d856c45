"""Which pictures of a whole page belong to its article."""

from collections.abc import Collection, Sequence

from plainpress.worker.input.readers.paragraphs import Paragraph
from plainpress.worker.input.readers.pictures import Picture


def of_article(pictures: Sequence[Picture], paragraphs: Sequence[Paragraph], kept: Collection[int]) -> list[Picture]:
    """`kept` are the indexes of the article's paragraphs, with its headline."""
    first = {paragraphs[at].place.region: at for at in sorted(kept, reverse=True)}
    last = {paragraphs[at].place.region: at for at in sorted(kept)}
    # A box whose text was left out, such as a teaser, takes its pictures with it.
    left_out = {each.place.container for each in paragraphs if not each.is_aside}
    left_out -= {paragraphs[at].place.container for at in kept}

    def belongs(picture: Picture) -> bool:
        region, region_tag, container = picture.place
        if region not in first:
            return False
        if any(at in kept for at in picture.caption):
            return True
        is_inside = region_tag == "article" or first[region] < picture.before <= last[region]
        return is_inside and not picture.is_furniture and container not in left_out

    return list(filter(belongs, pictures))
