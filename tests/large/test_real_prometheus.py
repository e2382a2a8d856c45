"""A real Prometheus scrapes two real workers, with the rules of deploy/alerts.yaml. Only their waits are shortened."""

import json
import re
import sys
import urllib.request
from pathlib import Path

from conftest import ROOT, newsroom, write_jsonl
from servers import Server, free_port, program, until


class Prometheus(Server):
    def __init__(self, folder, ports):
        super().__init__(folder)
        rules = re.sub(r"for: \d+m", "for: 2s", (ROOT / "deploy" / "alerts.yaml").read_text())
        (self.folder / "alerts.yaml").write_text(re.sub(r"> \d+ \* 60$", "> 10", rules, flags=re.MULTILINE))
        targets = [{"targets": [f"127.0.0.1:{port}" for port in ports]}]
        config = {
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
            "rule_files": ["alerts.yaml"],
            "scrape_configs": [{"job_name": "plainpress", "static_configs": targets}],
        }
        (self.folder / "prometheus.yml").write_text(json.dumps(config))

    def command(self):
        server = program("prometheus", ["prometheus=2.34"], Path(sys.prefix) / "prometheus")
        return [server, f"--web.listen-address=127.0.0.1:{self.port}"]

    def ping(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return json.load(direct.open(f"http://127.0.0.1:{self.port}/api/v1/alerts"))

    def fires(self, *wanted):
        def firing():
            alerts = [each["labels"] for each in self.ping()["data"]["alerts"] if each["state"] == "firing"]
            return sorted(f"{each['alertname']} {each.get('schedule', '')}".strip() for each in alerts)

        until(lambda: firing() == sorted(wanted), what=wanted or "no alert")


def test_the_alerts_fire_and_clear(fleet, cli, tmp_path):
    Path("plainpress.toml").write_text('[[schedule]]\ninput = "in.jsonl"\nout = "easy-{date}/"\nevery = 3\n')
    ports = [free_port(), free_port()]
    workers = [fleet.worker("--metrics", port) for port in ports]
    with Prometheus(tmp_path / "prometheus", ports) as prometheus:
        beat = fleet.start("beat")
        prometheus.fires("PlainpressJobFailed easy-{date}/")
        Path(write_jsonl("new.jsonl", newsroom(3))).rename("in.jsonl")
        prometheus.fires()
        beat.kill()
        prometheus.fires("PlainpressJobMissed easy-{date}/", "PlainpressBeatDown easy-{date}/")
        cli("unschedule", "easy-{date}/")
        prometheus.fires()
        cli("submit", "in.jsonl", "-o", "gpu/", "--device", "cuda", "--scheduled", "0 2 1 1 *")
        prometheus.fires("PlainpressJobNotTaken gpu/")
        for worker in workers:
            worker.kill()
        prometheus.fires("PlainpressNoWorker")
