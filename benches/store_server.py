"""A server on loopback for the API of `catalogs.flat_api`, which keeps what it is sent."""

import itertools
import json
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from inputs import Json

PAGE_SIZE = 100


@contextmanager
def serving(rows: int) -> Iterator[str]:
    """Gives its URL. The first collection starts with this many rows."""
    ids = (f"id{number:030}" for number in itertools.count())
    collections: dict[str, dict[str, Json]] = defaultdict(dict)
    collections["row0s"] = {key: {"id": key, "name": key} for key in itertools.islice(ids, rows)}
    turn = threading.Lock()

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

    class Store(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            sent = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
            with turn:
                status, reply = answer(self.command, self.path, sent)
            body = json.dumps(reply).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_PUT = do_DELETE = do_GET

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Store) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
