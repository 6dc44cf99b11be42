"""A server on loopback for the API of `inputs.listed`, which counts its requests."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

from inputs import Json


@contextmanager
def serving(rows: list[Json], page_size: int) -> Iterator[tuple[str, list[str]]]:
    """Gives its URL, and the targets that it has been asked for."""
    requests: list[str] = []

    class Pages(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            requests.append(self.path)
            page = int(parse_qs(urlsplit(self.path).query).get("page", ["1"])[0])
            body = json.dumps(rows[(page - 1) * page_size : page * page_size]).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Pages) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()
