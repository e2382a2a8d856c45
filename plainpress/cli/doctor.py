"""`plainpress doctor`: what is installed and reachable."""

import os
import platform
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Literal, cast

from plainpress.cli.config import Config
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.language_codes import supported_codes
from plainpress.tasks.languages import get_language
from plainpress.tasks.models.checker import INSTALL, checker_folder, checker_identity, load_checker
from plainpress.tasks.models.folders import filler_folder, read_manifest
from plainpress.tasks.models.sessions import usable_cores
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import signature
from plainpress.tasks.steps.splitting.splitter import splitter_folder
from plainpress.worker.backends import redis_server, s3
from plainpress.worker.backends.bucket import Bucket
from plainpress.worker.backends.conditions import find_conditions
from plainpress.worker.fleet.access import check_access
from plainpress.worker.fleet.job_store import JobStore
from plainpress.worker.fleet.registry import WorkerRegistry
from plainpress.worker.input.stream_consumer import STREAM_CALLS
from plainpress.worker.jobs.pool import Pool
from plainpress.worker.llm import verify_llm
from plainpress.worker.llm.endpoint import endpoint_for
from plainpress.worker.output import open_part_store
from plainpress.worker.urls import DEFAULT_REDIS_URL, is_redis, is_s3

_PATIENCE_S = 2


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "FAULT"]
    subject: str
    text: str


def examine(config: Config, locations: Sequence[str], *, fetch: bool) -> Iterator[Finding]:
    settings, llm = config.without_llm().settings(), config.own_llm()
    machine = f"plainpress {version('plainpress')}, Python {platform.python_version()}, {usable_cores()} cores"
    yield Finding("ok", "machine", machine)
    for code in supported_codes():
        if fetch or get_language(code).pipeline.is_at_hand():
            yield _tried("pipeline", partial(_pipeline, code))
        else:
            yield Finding("note", "pipeline", f"{get_language(code).pipeline.describe()} is fetched on first use")
    yield _tried("splitter", partial(_splitter, settings))
    if checker_folder().exists():
        yield _tried("checker", _checker)
    else:
        yield Finding("note", "checker", f"not installed. It judges free rewrites: {INSTALL}")
    for code in supported_codes():
        if filler_folder(code).exists():
            yield _tried("BERT", partial(_filler, code))
    if llm.llm:
        yield _tried("model", partial(_language_model, llm))
    yield _tried("GPU", partial(_gpu, settings), is_needed=settings.device == "cuda")
    yield from _fleet(config.redis_url, is_needed=config.redis_url != DEFAULT_REDIS_URL)
    places = [*locations, *(place for each in config.schedule for place in (*each.inputs, each.out))]
    possible_outs = {*locations, *(each.out for each in config.schedule)}
    for place in dict.fromkeys(places):
        subject = "S3" if is_s3(place) else "stream" if is_redis(place) else "path"
        yield (finding := _tried(subject, partial(_place, place)))
        if finding.verdict == "ok" and is_s3(place) and place in possible_outs:
            yield _conditional_writes(place)
    if not any(map(is_s3, places)):
        yield Finding("note", "S3", "not tried: name a place, as in `plainpress doctor s3://bucket/prefix`")


def _tried(subject: str, look: Callable[[], str], *, is_needed: bool = True) -> Finding:
    try:
        return Finding("ok", subject, look())
    except (PlainpressError, OSError) as error:
        return Finding("FAULT" if is_needed else "note", subject, str(error))


def _pipeline(code: str) -> str:
    pipeline = get_language(code).pipeline
    pipeline.locate()
    return pipeline.describe()


def _splitter(settings: Settings) -> str:
    with Pool(1) as pool:
        pool.load_models(replace(settings, device="cpu"))
    loaded = f"{splitter_folder(settings)} {f'and {settings.model} load' if settings.model else 'loads'}"
    return f"{loaded}; jobs with these settings have the signature {signature(settings)}"


def _checker() -> str:
    load_checker()
    return f"{checker_folder()} loads, and has the identity {checker_identity()}"


def _language_model(settings: Settings) -> str:
    if not settings.llm_model:
        return f"{settings.llm} answers, and lists {len(endpoint_for(settings).listed_models())} models"
    with tempfile.TemporaryDirectory() as nothing_stored:
        verify_llm(replace(settings, llm_cache=nothing_stored), None)
    return f"{settings.llm} has {settings.llm_model}"


def _filler(code: str) -> str:
    read_manifest(filler_folder(code), "filler")
    return f"{code}: {filler_folder(code)}"


def _gpu(settings: Settings) -> str:
    with Pool(1) as pool:
        pool.load_models(replace(settings, device="cuda"))
    return "ONNX Runtime runs on CUDA"


def _fleet(url: str, *, is_needed: bool) -> Iterator[Finding]:
    try:
        check_access(url)
        info, workers = redis_server.server_info(url), WorkerRegistry(JobStore(url)).live()
    except PlainpressError as error:
        yield Finding("FAULT" if is_needed else "note", "Redis", f"{str(error).rstrip('.')}. `run` needs none")
        return
    yield Finding("ok", "Redis", f"{url}, version {info['redis_version']}")
    yield from (Finding("note", "Redis", risk) for risk in redis_server.risks(info))
    yield Finding("ok" if workers else "note", "workers", f"{len(workers)} listening")


def _conditional_writes(place: str) -> Finding:
    """Never a fault: the place may be meant as an INPUT, and a job runs without them too."""
    try:
        conditions = find_conditions(cast(Bucket, open_part_store(place).backend).prefix, _PATIENCE_S)
    except PlainpressError as error:
        return Finding("note", "S3", f"{place} cannot be an OUT: {error}")
    return Finding("ok" if conditions.are_complete else "note", "S3", f"{place} can be written; {conditions}")


def _place(place: str) -> str:
    if is_s3(place):
        is_empty = s3.first_key(s3.S3Url.parse(place)) is None
        return f"{place} can be listed{', and is empty' if is_empty else ''}"
    if is_redis(place):
        stream = redis_server.StreamUrl.parse(place)
        redis_server.check_permissions(stream.server, stream.stream, STREAM_CALLS)
        return f"{stream} holds {stream.connect().xlen(stream.stream):,} entries"
    path = Path(place).expanduser().absolute()
    nearest = next(each for each in (path, *path.parents) if each.exists())
    if not os.access(nearest, os.R_OK):
        raise PlainpressError(f"cannot read {nearest}: permission denied")
    can = "read and written" if os.access(nearest, os.W_OK) else "read"
    return f"{path} can be {can}" if nearest == path else f"{path} does not exist yet; {nearest} can be {can}"
