"""deploy/alerts.yaml, by Prometheus's own tool. tests/large/test_real_prometheus.py runs the server."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from conftest import ROOT

from plainpress.worker.fleet.schedule_metrics import ScheduleMetrics

RULES = ROOT / "deploy" / "alerts.yaml"
CASES = Path(__file__).with_name("alert_cases.yaml")


@pytest.fixture(scope="module")
def promtool():
    """conda-forge's Prometheus lacks it. Debian's package is only unpacked: installing it would start a server."""
    kept = Path(sys.prefix) / "promtool"
    if found := shutil.which("promtool") or shutil.which(kept):
        return found
    assert shutil.which("apt-get"), "this test needs promtool on the PATH"
    with tempfile.TemporaryDirectory(dir=sys.prefix) as folder:
        Path(folder, "partial").mkdir()
        apt = ["apt-get", "-qq", "-o", f"Dir::State::Lists={folder}", "-o", f"Dir::Cache={folder}"]  # needs no root
        subprocess.run([*apt, "update"], check=True)
        for package in ("promtool", "prometheus"):  # it has its own package since Debian 13
            if subprocess.run([*apt, "download", package], cwd=folder).returncode == 0:
                break
        [package] = Path(folder).glob("*.deb")
        subprocess.run(["dpkg", "--extract", package, Path(folder, "unpacked")], check=True)
        return Path(folder, "unpacked/usr/bin/promtool").rename(kept)


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [("check", "rules", "--lint-fatal", RULES), ("test", "rules", CASES)])
def test_promtool_passes_the_rules(promtool, arguments):
    done = subprocess.run([promtool, *arguments], capture_output=True, text=True)
    assert (done.returncode, "SUCCESS" in done.stdout) == (0, True), done.stdout + done.stderr


def test_the_rules_use_the_metrics_that_workers_export_and_each_has_a_case():
    metrics = ScheduleMetrics(SimpleNamespace(current=list), fresh_s=1000)
    metrics.refresh()
    assert set(re.findall(r"plainpress_\w+", RULES.read_text())) == {family.name for family in metrics.collect()}
    assert set(re.findall(r"Plainpress\w+", RULES.read_text())) == set(re.findall(r"Plainpress\w+", CASES.read_text()))
