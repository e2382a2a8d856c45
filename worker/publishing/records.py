"""The edition as result records."""

from dataclasses import replace

from plainpress.worker.publishing.files import FileTarget
from plainpress.worker.publishing.markup import body
from plainpress.worker.publishing.target import Published


class Records(FileTarget):
    def entry(self, article: Published) -> bytes:
        return f"{replace(article.result, html=body(article)).to_json()}\n".encode()
