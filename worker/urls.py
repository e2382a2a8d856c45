"""URLs, and keeping their passwords out of what is shown."""

import re

DEFAULT_REDIS_URL = "redis://localhost:6379/0"

_PASSWORD = re.compile(r"(?<=://)([^\s/:@]*):\S*@")
_PASSWORD_PARAMETER = re.compile(r"(?<=password=)[^\s&]*[^\s&'\"]")


def redact(text: str) -> str:
    return _PASSWORD_PARAMETER.sub("***", _PASSWORD.sub(r"\1:***@", text))


def is_s3(location: str) -> bool:
    return location.startswith("s3://")


def is_redis(location: str) -> bool:
    return location.startswith(("redis://", "rediss://", "redis+sentinel://", "rediss+sentinel://"))
