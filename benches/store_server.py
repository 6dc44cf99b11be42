"""A server on loopback for the API of `catalogs.flat_api`, which keeps what it is sent."""

import itertools
from collections import defaultdict
from contextlib import AbstractContextManager
from urllib.parse import parse_qs, urlsplit

import loopback
from inputs import Json

PAGE_SIZE = 100


def serving(rows: int) -> AbstractContextManager[str]:
    """Gives its URL. The first collection starts with this many rows."""
    ids = (f"id{number:030}" for number in itertools.count())
    collections: dict[str, dict[str, Json]] = defaultdict(dict)
    collections["row0s"] = {key: {"id": key, "name": key} for key in itertools.islice(ids, rows)}

    def answer(method: str, target: str, sent: Json) -> tuple[int, object]:
        url = urlsplit(target)
        name, _, key = url.path.strip("/").partition("/")
        objects = collections[name]
        if method == "GET" and not key:
            page = int(parse_qs(url.query).get("page", ["1"])[0])
            return 200, list(itertools.islice(objects.values(), (page - 1) * PAGE_SIZE, page * PAGE_SIZE))
        if method == "POST":
            key = next(ids)
        elif key not in objects:
            return 404, {"message": "There is no such row."}
        if method in ("POST", "PUT"):
            objects[key] = {**sent, "id": key}
        return 200, objects.pop(key) if method == "DELETE" else objects[key]

    return loopback.serving(answer)
