"""A server on loopback for the API of `inputs.listed`, which counts its requests."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import loopback
from inputs import Json


@contextmanager
def serving(rows: list[Json], page_size: int) -> Iterator[tuple[str, list[str]]]:
    """Gives its URL, and the targets that it has been asked for."""
    requests: list[str] = []

    def answer(_method: str, target: str, _sent: Json) -> tuple[int, object]:
        requests.append(target)
        page = int(parse_qs(urlsplit(target).query).get("page", ["1"])[0])
        return 200, rows[(page - 1) * page_size : page * page_size]

    with loopback.serving(answer) as endpoint:
        yield endpoint, requests
