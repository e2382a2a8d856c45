"""TLS, ACL users and Sentinel URLs, and the servers that the fleet cannot use."""

import re
import socket
from pathlib import Path

import pytest
from conftest import ROOT, newsroom, write_jsonl
from harness import local_results
from replication import SENTINEL_PASSWORD, Authority, Node, Pair, Sentinel
from servers import PASSWORD, free_port, until

import plainpress
from plainpress import PlainpressError
from plainpress.worker.backends import redis_server
from plainpress.worker.backends.redis_server import StreamUrl
from plainpress.worker.backends.redis_url import RedisUrl
from plainpress.worker.fleet.access import check_access
from plainpress.worker.input.stream_consumer import STREAM_CALLS, StreamConsumer
from plainpress.worker.urls import redact

pytestmark = pytest.mark.slow


def documented_rules():
    """Those of the fleet's user, and those that it needs for streams."""
    page = (ROOT / "docs" / "redis.md").read_text().replace("\\\n", " ")
    lines = re.findall(r"^redis-cli ACL SETUSER plainpress (.*)", page, re.MULTILINE)
    return [line.replace("'", "").replace("PASSWORD", PASSWORD).split() for line in lines]


def as_documented_user(server):
    for rules in documented_rules():
        server.client.execute_command("ACL SETUSER plainpress", *rules)
    return server.url.replace("://:", "://plainpress:")


def refusal(call, *arguments, **options):
    with pytest.raises(PlainpressError) as caught:
        call(*arguments, **options)
    assert PASSWORD not in str(caught.value)
    return str(caught.value)


@pytest.fixture
def authority(tmp_path):
    return Authority(tmp_path / "ca")


def test_the_documented_user_does_every_kind_of_job_over_tls(fleet, tmp_path, authority):
    with Node(tmp_path / "tls", tls=authority) as server:
        url = as_documented_user(server).replace("/0?", "/3?")
        database = redis_server.connect(server.url.replace("/0?", "/3?"))
        write_jsonl("in.jsonl", rows := newsroom(3))
        database.xadd("articles", rows[0])
        database.hset("plainpress:unacked", "tag", '[{"headers": {}, "properties": {}}, "", "cpu-express"]')
        database.zadd("plainpress:unacked_index", {"tag": 1})  # for Celery to queue again, and the worker to drop
        worker = fleet.worker("--redis-url", url)
        for source, out in [
            ("in.jsonl", "out.jsonl"),
            ("in.jsonl", f"{url}&stream=easy"),
            (f"{url}&stream=articles", f"{url}&stream=easy"),
        ]:
            plainpress.submit(source, out, redis_url=url).wait(120)
        worker.says("A message in Redis is damaged").process.terminate()
        worker.ends(0)
        assert (Path("out.jsonl").read_bytes(), database.xlen("easy")) == (local_results(rows), 4)
        assert server.client.acl_log() == []


def test_each_documented_permission_is_named_when_it_is_missing(redis):
    url = as_documented_user(redis)
    commands = [rule[1:] for rules in documented_rules() for rule in rules if rule.startswith("+")]
    unchecked = {"select", "client|setinfo", "type", "exists", "xlen"}  # optional, or sent before any work is done
    for command in set(commands) - unchecked:
        redis.client.execute_command("ACL SETUSER plainpress", f"-{command}")
        cause = refusal(lambda: (check_access(url), redis_server.check_permissions(url, "easy", STREAM_CALLS)))
        assert re.search(f"denies a permission.*{command.partition('|')[0]}", cause, re.IGNORECASE)
        redis.client.execute_command("ACL SETUSER plainpress", f"+{command}")
    check_access(url)
    streams = (f"{url}?stream=articles", f"{url}?stream=other")
    assert "No permissions to access a key" in refusal(StreamConsumer, *streams, follow=False, lease_s=1)


def test_worker_and_doctor_name_a_missing_permission(redis, cli):
    url = as_documented_user(redis)
    redis.client.execute_command("ACL SETUSER plainpress -brpop -xpending")
    assert "its user needs BRPOP" in cli("worker", "--redis-url", url, status=2).stderr
    report = cli("doctor", "--redis-url", url, f"{url}?stream=articles", status=1).stdout
    assert re.findall(r"FAULT +(\w+).*needs (\w+) for", report) == [("Redis", "BRPOP"), ("stream", "XPENDING")]
    assert PASSWORD not in report


def test_each_mistake_with_tls_is_named(tmp_path, authority, cli):
    stranger = Authority(tmp_path / "stranger", "127.0.0.2")
    with Node(tmp_path / "tls", tls=authority) as server, Node(tmp_path / "other", tls=stranger) as misnamed:
        wrong_ca = server.url.replace(authority.ca, stranger.ca)
        for url, cause in [
            (wrong_ca, "its CA in ssl_ca_certs"),
            (server.url.partition("?")[0], "its CA in ssl_ca_certs"),
            (misnamed.url, "IP address mismatch"),
            (server.url.replace("ca.pem", "none.pem"), "is missing on this machine"),
            (server.url.partition("&")[0], "ssl_certfile"),
            (server.url.replace(PASSWORD, "wrong"), "refuses the user name or password"),
            (server.url.replace("rediss", "redis").partition("?")[0], "must start with rediss"),
            (server.url.replace("rediss", "redis"), "need rediss://"),
            (server.url.replace("ssl_ca_certs", "ca"), "an option that redis-py does not take"),
        ]:
            assert cause in refusal(check_access, url)
        assert re.search("FAULT.*certificate verify failed", cli("doctor", "--redis-url", wrong_ca, status=1).stdout)


def test_sentinels_that_are_dead_or_wrong_are_passed_over_and_then_named(tmp_path):
    with (
        Pair(tmp_path) as pair,
        Sentinel(tmp_path / "right", pair.old.port, None) as right,
        Sentinel(tmp_path / "wrong", pair.new.port, None) as wrong,  # it names a replica
        socket.socket() as unheard,
    ):
        unheard.bind(("127.0.0.1", 0))
        dead = unheard.getsockname()[1]

        def url(*ports, name="news", password=SENTINEL_PASSWORD):
            hosts = ",".join(f"127.0.0.1:{port}" for port in ports)
            return f"redis+sentinel://:{PASSWORD}@{hosts}/{name}?sentinel_password={password}"

        assert redis_server.server_info(url(dead, wrong.port, right.port))["tcp_port"] == pair.old.port
        for mistaken, cause in [
            (url(dead, wrong.port), f"{pair.new.port} is a replica"),
            (url(dead), "Connection refused"),
            (url(right.port, name="other"), "knows no primary named other"),
            (url(right.port, password="wrong"), "refuses sentinel_username or sentinel_password"),
            (url(right.port).replace(f":{PASSWORD}@", ":wrong@"), "refuses the user name or password"),
            (url(right.port, name=""), "a Sentinel URL must look like"),
            (f"redis://:{SENTINEL_PASSWORD}@127.0.0.1:{right.port}", "is a Sentinel"),
            (pair.new.url, "is a replica: name the primary"),
        ]:
            assert cause in refusal(check_access, mistaken)


def test_a_sentinel_url_is_read_and_shown_without_its_passwords():
    url = "rediss+sentinel://kim:a%40b@one,[::1]:7/news/2?sentinel_password=it's&ssl_ca_certs=ca.pem&stream=easy"
    stream = StreamUrl.parse(url)
    parsed = RedisUrl.parse(stream.server)
    assert (parsed.addresses, parsed.service, parsed.db) == ({("one", 26379), ("::1", 7)}, "news", 2)
    assert (parsed.options["password"], parsed.sentinel_options["password"]) == ("a@b", "it's")
    assert redact(url) == url.replace("a%40b", "***").replace("it's", "***")
    assert stream.shares_database_with(StreamUrl.parse("rediss+sentinel://[::1]:7,one:26379/news/2?stream=other"))
    assert not stream.shares_database_with(StreamUrl.parse(url.replace("news", "sport")))


def test_a_cluster_is_refused_at_the_start(tmp_path, redis, cli):
    write_jsonl("in.jsonl", newsroom(1))
    Path("plainpress.toml").write_text('[[schedule]]\ninput = "in.jsonl"\nout = "out/"\nevery = 1\n')
    with Node(tmp_path / "cluster", "--cluster-enabled", "yes", "--cluster-port", str(free_port())) as cluster:
        cluster.client.execute_command("CLUSTER ADDSLOTSRANGE 0 16383")
        until(lambda: cluster.client.execute_command("CLUSTER INFO")["cluster_state"] == "ok")
        for command in (["worker"], ["submit", "in.jsonl", "-o", "out/"], ["beat"]):
            assert "is a cluster" in cli(*command, "--redis-url", cluster.url, status=2).stderr
        for source in ("in.jsonl", cluster.stream("articles")):
            assert "is a cluster" in cli("run", source, "-o", cluster.stream("easy"), status=2).stderr
            assert "is a cluster" in refusal(plainpress.submit, source, cluster.stream("easy"))
        assert "is a cluster" in refusal(check_access, cluster.url.replace("/0", "/1"))
        assert cluster.client.dbsize() == 0
