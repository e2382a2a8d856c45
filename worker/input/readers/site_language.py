"""A site's or a feed's language is only a default: it stands on every item, also on a guest post in another."""

from plainpress.tasks.analysis.detection import detect_language
from plainpress.tasks.language_codes import language_code, supported_codes

_LEAST_WORDS = 7
_LEAST_WORDS_FOR_UNSUPPORTED = 20  # the article is then skipped, so more has to speak for it
_OPENING_WORDS = 15


def language_of_item(text: str, site_language: str | None) -> str | None:
    """The site's, unless the whole text is detected as another, and none of its parts as the site's."""
    words = text.split()
    if not site_language or len(words) < _LEAST_WORDS:
        return site_language
    site, found = language_code(site_language), detect_language(text)
    if found == site:
        return site_language
    half = len(words) // 2
    parts = {detect_language(" ".join(part)) for part in (words[:_OPENING_WORDS], words[:half], words[half:])}
    if found in supported_codes():
        is_sure = site not in parts and (site in supported_codes() or parts == {found})
    else:
        is_sure = site in supported_codes() and parts == {found} and len(words) >= _LEAST_WORDS_FOR_UNSUPPORTED
    return found if is_sure else site_language
