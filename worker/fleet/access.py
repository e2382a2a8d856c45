"""What a worker needs of Redis. Without it, the worker would start, and then retry for ever."""

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.backends import redis_server
from plainpress.worker.fleet.job_store import PREFIX
from plainpress.worker.urls import redact

# One example of each command that plainpress or Celery sends. docs/redis.md has them as an ACL line.
_CALLS = [
    *("PING", "INFO", "TIME", "MULTI", "EXEC", "WATCH KEY", "UNWATCH", "EVAL s 0", "EVALSHA s 0", "SCRIPT LOAD s"),
    *("GET KEY", "MGET KEY", "SET KEY v", "INCRBY KEY 1", "DEL KEY", "UNLINK KEY", "EXPIRE KEY 1", "EXPIREAT KEY 1"),
    *("HGET KEY f", "HGETALL KEY", "HSCAN KEY 0", "HSET KEY f v", "HDEL KEY f", "SADD KEY m"),
    *("LPUSH KEY v", "RPUSH KEY v", "BRPOP KEY 1", "LLEN KEY", "LINDEX KEY 0"),
    *("ZADD KEY 1 m", "ZREM KEY m", "ZRANGE KEY 0 1", "ZRANGEBYSCORE KEY 0 1", "ZREMRANGEBYSCORE KEY 0 1"),
    *("ZSCORE KEY m", "EXISTS KEY", "XADD KEY * f v", "XGROUP CREATE KEY g 0", "XREADGROUP GROUP g c STREAMS KEY >"),
    *("XAUTOCLAIM KEY g c 0 0", "XACK KEY g 0", "XDEL KEY 0"),
]


def check_access(url: str) -> None:
    if redis_server.server_info(url).get("role") == "slave":
        raise PlainpressError(f"Redis at {redact(url)} is a replica: name the primary, or its Sentinels")
    redis_server.check_permissions(url, f"{PREFIX}*", _CALLS)
