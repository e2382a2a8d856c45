"""Most of the exporter needs libraries that a worker does not install."""

from importlib.util import find_spec

from plainpress.tasks.errors import PlainpressError


def require(*modules: str) -> None:
    if missing := [name for name in modules if find_spec(name) is None]:
        raise PlainpressError(f"this command needs {', '.join(missing)}: install plainpress with its `export` extra")
