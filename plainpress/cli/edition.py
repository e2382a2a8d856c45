"""The commands that lead from a job's results to a published edition."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from plainpress.tasks.errors import PlainpressError

if TYPE_CHECKING:
    from plainpress.worker.edition.edition import Edition
    from plainpress.worker.publishing.publisher import Publisher

app = typer.Typer()

_OUT = "What a job wrote: a file, a folder, S3 or a stream."
Outs = Annotated[list[str], Argument(metavar="OUT...", help=_OUT)]
DecisionsFile = Annotated[Path, Option("--decisions", metavar="FILE", help="The editors' decisions, outside OUT.")]
Include = Annotated[Literal["approved", "ok"], Option(help="`ok` adds ok results that nobody has decided.")]
_DECISIONS = Path("decisions.sqlite")


@app.command()
def review(
    outs: Outs,
    host: Annotated[
        str, Option(metavar="H", help="The address to listen on. Any but loopback needs logins.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="With 0, any that is free.")] = 8765,
    decisions: DecisionsFile = _DECISIONS,
) -> None:
    """Serve the editors' desk, where results are read, corrected, approved and rejected."""
    from plainpress.cli import display
    from plainpress.worker.edition.edition import Edition
    from plainpress.worker.review.server import listen, serve

    with display.command("Stopped. Every decision is stored."):
        if "-" in outs:
            raise PlainpressError("the desk reads OUT again as it changes, so it cannot be standard input")
        with listen(host, port, decisions) as listener:
            serve(_opened(Edition(outs, decisions)), listener, display.say)


@app.command()
def editor(
    name: Annotated[str, Argument(metavar="NAME")],
    remove: Annotated[bool, Option("--remove", help="End this login. The editor's decisions stay.")] = False,
    decisions: DecisionsFile = _DECISIONS,
) -> None:
    """Give an editor a login for the desk, or a new password. It is asked for, or read from standard input."""
    from plainpress.cli import display
    from plainpress.worker.edition.decisions import Decisions
    from plainpress.worker.review.logins import Logins

    with display.command("Stopped."):
        if remove:
            Logins(Decisions(decisions.expanduser())).remove(name)
        else:
            is_typed = sys.stdin.isatty()
            password = (
                typer.prompt("Password", hide_input=True, confirmation_prompt=True)
                if is_typed
                else sys.stdin.readline()
            )
            Logins(Decisions(decisions.expanduser())).set_password(name, password.rstrip("\r\n"))
        display.say(f"{name} can {'no longer' if remove else 'now'} log in to the desk")


@app.command()
def decide(
    out: Annotated[str, Argument(metavar="OUT", help=_OUT)],
    file: Annotated[str, Argument(metavar="FILE", help="JSON Lines, or a job's CSV with `decision` filled in, or -.")],
    by: Annotated[str | None, Option(metavar="NAME", help="Who decided, for rows that do not say.")] = None,
    decisions: DecisionsFile = _DECISIONS,
) -> None:
    """Record editors' decisions from a file. Each bad row is reported, and the others are taken."""
    from plainpress.cli import display
    from plainpress.worker.edition.deciding import Recorder
    from plainpress.worker.edition.decision_rows import rows_in
    from plainpress.worker.edition.edition import Edition

    with display.command("Stopped. The same command takes the remaining rows."):
        with sys.stdin.buffer if file == "-" else Path(file).expanduser().open("rb") as opened:
            rows = rows_in(opened, file)
            recorder = Recorder(_opened(Edition([out], decisions)), by, display.say)
            recorder.take(rows)
        display.say(f"{file}: {_listed(dict(sorted(recorder.counts.items()))) or 'no rows'}")
    raise typer.Exit(1 if recorder.counts["refused"] else 0)


@app.command()
def publish(
    outs: Outs,
    target: Annotated[
        str,
        Option(
            "--out",
            "-o",
            metavar="TARGET",
            help="A site's folder/, name.jsonl, name.rss, name.xml (for WordPress), or a WordPress site's URL.",
        ),
    ],
    include: Include = "approved",
    decisions: DecisionsFile = _DECISIONS,
    title: Annotated[str | None, Option(metavar="NAME", help="The name of the site or the feed.")] = None,
    link: Annotated[str, Option(metavar="URL", help="The address of the site that a feed belongs to.")] = "",
    wordpress_status: Annotated[
        Literal["draft", "pending", "publish"], Option(help="Of posts in WordPress.")
    ] = "draft",
    dry_run: Annotated[bool, Option("--dry-run", help="List what would change, and change nothing.")] = False,
    yes: Annotated[bool, Option("--yes", help="Allow many articles to be withdrawn at once.")] = False,
) -> None:
    """Write the current edition to a site, a file or WordPress. Only what has changed is written."""
    from plainpress.cli import display
    from plainpress.worker.edition.edition import Edition
    from plainpress.worker.publishing.publisher import publisher_for
    from plainpress.worker.publishing.targets import open_target

    with display.command("Stopped. The same command publishes the rest."):
        _check_decisions(decisions, are_needed=include == "approved")
        edition = Edition(outs, decisions, creates=False)
        edition.refuse_inside(Path(target).expanduser().resolve(), "the target")
        opened = open_target(target, decisions=decisions, title=title, link=link, wordpress_status=wordpress_status)
        _opened(edition, must_be_finished=True)
        with publisher_for(edition, opened, includes_ok=include == "ok", is_dry=dry_run) as publisher:
            objection = None if yes else publisher.objection()
            if objection and not dry_run:
                raise PlainpressError(objection)
            for step in publisher.steps() if dry_run else ():
                print(display.printable(f"{step.kind}: {step.key}"))
            failures = 0 if dry_run else _publish(publisher)
            verb, failed = "Would publish" if dry_run else "Published", f"; {failures:,} failed" * bool(failures)
            display.say(f"{verb} to {target}: {_listed(publisher.counts)}{failed}")
            if left := edition.left_out(includes_ok=include == "ok"):
                display.say(f"  not in the edition: {_listed(left)}")
            if objection:
                display.say(f"  {objection}")
    raise typer.Exit(1 if failures else 0)


@app.command()
def pairs(
    outs: Outs,
    file: Annotated[Path, Option("--out", "-o", metavar="FILE", help="The pairs, as name.jsonl.")],
    include: Include = "approved",
    words: Annotated[int, Option(min=20, metavar="N", help="About the most words on each side of a pair.")] = 300,
    decisions: DecisionsFile = _DECISIONS,
) -> None:
    """Write the approved texts with their sources, as pairs for `model train`."""
    from plainpress.cli import display
    from plainpress.worker.edition.edition import Edition
    from plainpress.worker.publishing.saving import save
    from plainpress.worker.publishing.training_pairs import check_is_no_other_file, pair_lines

    with display.command("Stopped."):
        _check_decisions(decisions, are_needed=include == "approved")
        edition, file, counts = Edition(outs, decisions, creates=False), file.expanduser(), Counter[str]()
        edition.refuse_inside(file.resolve(), "the file of pairs")
        check_is_no_other_file(file)
        results = map(edition.result_of, _opened(edition).entries(includes_ok=include == "ok"))
        save(file, pair_lines(results, words, counts))
        display.say(f"Wrote {file}: {counts.pop('pairs', 0):,} pairs from {counts.pop('articles', 0):,} results")
        if left := edition.left_out(includes_ok=include == "ok") | counts:
            display.say(f"  left out: {_listed(left)}")


def _check_decisions(file: Path, *, are_needed: bool) -> None:
    from plainpress.cli import display

    if file.expanduser().exists():
        return
    if are_needed:
        raise PlainpressError(
            f"there is no decisions file {file}. Approve articles with `plainpress review`, name the file with "
            "--decisions, or take unread results with --include ok"
        )
    display.say(f"There is no decisions file {file}, so no result counts as approved or rejected")


def _publish(publisher: Publisher) -> int:
    """Gives the number of failures."""
    from plainpress.cli import display

    failures = 0
    with display.progress() as bar:
        total = sum(publisher.counts.values()) - publisher.counts["unchanged"]
        for receipt in bar.track(publisher.publish(), total, description="Publishing"):
            if receipt.failure:
                failures += 1
                display.say(f"{receipt.key} failed: {receipt.failure}")
    return failures


def _listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in counts.items())


def _opened(edition: Edition, *, must_be_finished: bool = False) -> Edition:
    from plainpress.cli import display

    with display.progress() as bar:
        reading = bar.add_task("Reading the results", total=None)
        edition.open(lambda: bar.advance(reading), must_be_finished=must_be_finished)
    return edition
