"""Resumable, verified downloads that keep to Wikimedia's rules."""

import hashlib
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import NamedTuple, cast

import requests
import urllib3
from filelock import FileLock, Timeout
from tenacity import RetryCallState, Retrying, retry_if_exception_type

from lexitone.errors import LexitoneError
from lexitone.io.files import cache_folder
from lexitone.io.progress import job_progress

MAX_CONNECTIONS = 3
ATTEMPTS = 6
FIRST_PAUSE_SECONDS = 1.0
TIMEOUT_SECONDS = 60
BUSY = (408, 429, 500, 502, 503, 504)
NETWORK_ERRORS = (requests.RequestException, urllib3.exceptions.HTTPError)


class NotFound(LexitoneError):
    pass


class _TryAgain(Exception):
    def __init__(self, reason: str, pause: float = 0) -> None:
        super().__init__(reason)
        self.pause = pause


@contextmanager
def _connection_slot() -> Iterator[None]:
    """Lock files cap the connections of all jobs and runs that share the cache."""
    while True:
        for slot in range(MAX_CONNECTIONS):
            lock = FileLock(cache_folder() / f"connection-{slot}.lock")
            try:
                lock.acquire(blocking=False)
            except Timeout:
                continue
            try:
                yield
            finally:
                lock.release()
            return
        time.sleep(0.5)


def _retry_after(response: requests.Response) -> float:
    value = response.headers.get("Retry-After", "")
    with suppress(ValueError, TypeError):
        return float(value) if value.isdigit() else (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
    return 0


@contextmanager
def _request(method: str, url: str, contact: str, headers: dict[str, str]) -> Iterator[requests.Response]:
    headers = {
        "User-Agent": f"Lexitone ({contact})" if contact else "Lexitone",
        "Accept-Encoding": "identity",
        **headers,
    }
    try:
        with (
            _connection_slot(),
            requests.request(method, url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response,
        ):
            if response.status_code in BUSY:
                raise _TryAgain(f"the server answered {response.status_code}", _retry_after(response))
            if response.status_code == 404:
                raise NotFound(f"{url}: not found on the server")
            if not response.ok and response.status_code != 416:
                raise LexitoneError(f"{url}: the server answered {response.status_code} {response.reason}")
            yield response
    except NETWORK_ERRORS as error:
        raise _TryAgain(f"the connection failed ({type(error).__name__})") from None


def _retrying(url: str, progress: Callable[[], int] = lambda: 0) -> Retrying:
    """Tries in a row that get no further count against the limit. `progress` says how far the work has got."""
    furthest = last_advance = 0

    def failures(state: RetryCallState) -> int:
        nonlocal furthest, last_advance
        if progress() > furthest:
            furthest, last_advance = progress(), state.attempt_number - 1
        return state.attempt_number - last_advance

    def pause(state: RetryCallState) -> float:
        return float(max(_failure(state).pause, FIRST_PAUSE_SECONDS * 2 ** (failures(state) - 1)))

    def announce(state: RetryCallState) -> None:
        print(f"{url}: {_failure(state)}; trying again in {state.upcoming_sleep:.0f} s", file=sys.stderr)

    def give_up(state: RetryCallState) -> None:
        raise LexitoneError(f"{url}: {_failure(state)}, {ATTEMPTS} times in a row; check the network and run again")

    return Retrying(
        retry=retry_if_exception_type(_TryAgain),
        stop=lambda state: failures(state) >= ATTEMPTS,
        wait=pause,
        sleep=time.sleep,
        before_sleep=announce,
        retry_error_callback=give_up,
    )


def _failure(state: RetryCallState) -> _TryAgain:
    return cast(_TryAgain, state.outcome and state.outcome.exception())


class SmallPage(NamedTuple):
    text: str
    declared_size: int


def fetch_page(url: str, contact: str, method: str = "GET") -> SmallPage:
    def fetch() -> SmallPage:
        with _request(method, url, contact, {}) as response:
            return SmallPage(response.content.decode(errors="replace"), int(response.headers.get("Content-Length", 0)))

    return _retrying(url)(fetch)


def download(url: str, target: Path, checksum: str = "", contact: str = "") -> None:
    """Fetch `url` to `target`, going on from where an earlier try stopped. `checksum` is "algorithm:digest"."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.part")
    validator = target.with_name(f"{target.name}.validator")
    for _ in range(2):  # What was resumed may have been damaged, so a mismatch earns one fresh start.
        _retrying(url, lambda: partial.stat().st_size if partial.exists() else 0)(
            _resume, url, partial, validator, contact
        )
        validator.unlink(missing_ok=True)
        algorithm, _, digest = checksum.partition(":")
        with partial.open("rb") as file:
            verified = not checksum or hashlib.file_digest(file, algorithm).hexdigest() == digest
        if verified:
            partial.replace(target)
            return
        partial.unlink()
    raise LexitoneError(f"{url}: the download does not match its {algorithm} checksum")


def _resume(url: str, partial: Path, validator: Path, contact: str) -> None:
    have = partial.stat().st_size if partial.exists() else 0
    headers = {"Range": f"bytes={have}-"} if have else {}
    if have and validator.exists() and validator.read_text():
        headers["If-Range"] = validator.read_text()
    with _request("GET", url, contact, headers) as response:
        span = response.headers.get("Content-Range", "")
        if response.status_code == 416 and span.endswith(f"/{have}"):
            return
        if response.status_code in (206, 416) and not span.startswith(f"bytes {have}-"):
            partial.unlink(missing_ok=True)
            raise _TryAgain("the server cannot resume this file")
        have = have if response.status_code == 206 else 0
        validator.write_text(response.headers.get("ETag") or response.headers.get("Last-Modified", ""))
        length = int(response.headers.get("Content-Length", 0))
        progress = job_progress(f"downloading {partial.stem}", "bytes", have + length if length else None, have)
        with partial.open("ab" if have else "wb") as file:
            while chunk := response.raw.read1(1 << 20):
                file.write(chunk)
                progress.update(len(chunk))
        if length and progress.n < have + length:
            raise _TryAgain("the connection dropped")
