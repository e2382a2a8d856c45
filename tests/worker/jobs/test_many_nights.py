"""Edits, moves, deletions and kills in any order: OUT ends as a fresh run would, and its consumer misses nothing."""

import gzip
import random
import shutil
import threading
from pathlib import Path

import pytest
from conftest import newsroom, snapshot
from nights import save

from plainpress.worker.backends.directory import Directory


class Killed(BaseException):
    pass


@pytest.fixture
def kill_after(monkeypatch):
    """Gives a function that runs a job, and kills it after so many writes and deletions. It says whether it ended."""
    left, lock = [None], threading.RLock()

    def dying(step):
        def then_die(self, name, *arguments):
            with lock:
                if "lease" not in name and left[0] is not None:
                    left[0] -= 1
                    if left[0] < 0:
                        raise Killed
                step(self, name, *arguments)

        return then_die

    monkeypatch.setattr(Directory, "write", dying(Directory.write))
    monkeypatch.setattr(Directory, "delete", dying(Directory.delete))

    def run(steps, job):
        left[0], threads = steps, set(threading.enumerate())
        try:
            job()
        except Killed:
            return False
        finally:
            for thread in set(threading.enumerate()) - threads:  # a real kill ends them too
                thread.join()
            left[0] = None
        return True

    return run


class Consumer:
    """It keeps a copy of OUT, and fetches only what changes/ names."""

    def __init__(self, nights):
        self.nights, self.copy, self.seen = nights, {}, 0

    def catch_up(self):
        for rows in (files := self.nights.changes())[self.seen :]:
            present = self.present()
            for row in rows:
                self.copy.pop(key := (row["id"], row["level"]), None)
                if row["change"] != "removed" and key in present:
                    self.copy[key] = present[key]
        self.seen = len(files)

    def present(self):
        return {(each.id, each.level): (each.text, each.original, each.status) for each in self.nights.results()}


def stored_bytes(folder):
    return sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file())


def change(chance, files, night):
    """Changes the archive, and returns the articles that are new or edited."""
    touched = []
    for _ in range(chance.randrange(4)):
        rows = files[name := chance.choice(list(files))]
        at = chance.randrange(len(rows))
        match chance.choice(["edit", "edit", "add", "delete", "move", "shuffle", "rename"]):
            case "edit":
                rows[at] = rows[at] | {
                    "text": chance.choice(["It rained.", "The harbour is open.", "The port is shut."])
                }
                touched.append(rows[at]["id"])
            case "add":
                rows.insert(at, rows[at] | {"id": f"{night}/{len(touched)}", "text": f"It is night {night}."})
                touched.append(rows[at]["id"])
            case "delete" if len(rows) > 5:
                del rows[at]
            case "move" if len(rows) > 5:
                chance.choice(list(files.values())).append(rows.pop(at))
            case "shuffle":
                chance.shuffle(rows)
            case "rename":
                files[f"{chance.random()}.jsonl"] = files.pop(name)
    return [row for rows in files.values() for row in rows if row["id"] in touched]


def lay_out(files, saved):
    for name in saved.keys() - files.keys():
        Path("in", name).unlink()
        del saved[name]
    for name, rows in files.items():
        if saved.get(name) != rows:
            saved[name] = list(rows)
            save(f"in/{name}", rows)


@pytest.mark.parametrize(("seed", "out"), [(1, "out/"), (2, "out.jsonl"), (3, "out/")])
def test_many_nights_end_as_one_fresh_run(nights, kill_after, seed, out):
    chance, rows, saved = random.Random(seed), newsroom(45, padding=9000), {}
    files = {f"{number}.jsonl": rows[number::3] for number in range(3)}
    nights.out, consumer, options = out, Consumer(nights), {"level": "A2,B1" if seed == 3 else "B1", "overwrite": True}
    folder = Path("out" if out == "out/" else "out.jsonl.parts")
    for night in range(30):
        touched = change(chance, files, night)
        lay_out(files, saved)
        if chance.random() < 0.2:
            options["glossary"] = chance.choice([None, [("harbour", "port")], [("zeppelin", "airship")]])
        if touched and (folder / "summary.json").exists() and chance.random() < 0.4:
            save("night.jsonl", touched)
            while not kill_after(chance.randrange(12), lambda: nights.run("night.jsonl", update=True, **options)):
                consumer.catch_up()
            assert {(row["id"], row["text"]) for row in touched} <= {(it.id, it.original) for it in nights.results()}
            assert len(consumer.present()) == len(nights.results())
        elif not kill_after(chance.choice([99, chance.randrange(10)]), lambda: nights.run(**options)):
            consumer.catch_up()
            continue
        elif night % 3 == 0:
            shutil.rmtree("fresh", ignore_errors=True)
            nights.run(out=f"fresh/{out}", **options)
            assert snapshot(folder) == snapshot("fresh" / folder)
            assert stored_bytes(folder) < 2 * stored_bytes("fresh" / folder)
        consumer.catch_up()
        assert consumer.copy == consumer.present()


@pytest.mark.parametrize("out", ["out/", "out.jsonl"])
def test_a_change_that_a_killed_job_published_is_announced_even_if_it_is_then_taken_back(nights, kill_after, out):
    nights.out, rows = out, newsroom(20)
    nights.run(save("in.jsonl", rows))
    before, ended, steps = nights.results(), False, 0
    while not ended:
        told = len(nights.changes())
        save("in.jsonl", [rows[0] | {"text": "It rained."}, *rows[2:], rows[1] | {"id": "new"}])
        ended, steps = kill_after(steps, lambda: nights.run("in.jsonl")), steps + 1
        was_published = nights.results() != before
        assert was_published or len(nights.changes()) == told
        nights.run(save("in.jsonl", rows))
        assert nights.results() == before
        if was_published:
            assert nights.last_changes().keys() == {"0-0", "0-1", "new"}
            assert nights.last_changes()["new"] == "removed"
    assert steps > 6


@pytest.mark.parametrize("out", ["out/", "out.jsonl"])
def test_what_lies_behind_a_break_in_a_source_is_not_announced_as_removed(nights, out):
    def run(rows, share):
        packed = gzip.compress(Path(save("plain", rows)).read_bytes())
        Path("in.jsonl.gz").write_bytes(packed[: int(len(packed) * share)])
        nights.run("in.jsonl.gz")

    nights.out, rows = out, newsroom(100)
    run(rows, 1)
    rows[0]["text"] = "It rained."
    run(rows, 0.6)
    run(rows[:-1], 1)
    told = [(row["id"], row["change"]) for rows in nights.changes()[1:] for row in rows if "jsonl" not in row["id"]]
    assert told == [("0-0", "changed"), ("0-99", "removed")]


def test_a_first_update_that_is_killed_can_be_repeated(nights, kill_after):
    steps = 0
    while not kill_after(steps, lambda: nights.run(save("in.jsonl", newsroom(30)), update=True)):
        steps += 1
    assert (len(nights.results()), len(nights.last_changes()), steps > 3) == (30, 30, True)


def test_the_numbers_go_on_when_a_consumer_deletes_what_it_has_read(nights):
    nights.run(save("in.jsonl", newsroom(1)))
    Path("out/changes/000001.jsonl").unlink()
    nights.run(save("in.jsonl", newsroom(2)))
    assert [path.name for path in Path("out/changes").iterdir()] == ["000002.jsonl"]
