"""A stand-in on loopback for as much of Cloud Run's API as a create and a refresh need. It speaks TLS, as the real one does."""

import json
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

from cost import cost


class Api(NamedTuple):
    endpoint: str
    authority: Path


class Server(ThreadingHTTPServer):
    request_queue_size = 128


def certify(folder: Path) -> None:
    """Writes an authority, and a certificate from it for loopback."""
    new = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-days", "1"]
    cost([*new, "-subj", "/CN=bench", "-keyout", "authority.key", "-out", "authority.pem"], folder)
    leaf = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE", "-CA", "authority.pem", "-CAkey", "authority.key"]
    cost([*new, "-subj", "/CN=loopback", "-keyout", "server.key", "-out", "server.pem", *leaf], folder)


@contextmanager
def serving(folder: Path) -> Iterator[Api]:
    services: dict[str, Any] = {}

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        wbufsize = -1

        def do_POST(self) -> None:
            service = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            service["metadata"] |= {"generation": 1, "namespace": "bench", "resourceVersion": "1"}
            service["status"] = {"observedGeneration": 1, "conditions": [{"type": "Ready", "status": "True"}]}
            services[service["metadata"]["name"]] = service
            self.reply(service)

        def do_GET(self) -> None:
            self.reply(services.get(self.path.partition("?")[0].rpartition("/")[2]))

        def reply(self, service: object) -> None:
            body = json.dumps(service).encode()
            self.send_response(200 if service else 404)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            pass

    certify(folder)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "server.pem", folder / "server.key")
    with Server(("127.0.0.1", 0), Handler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Api(f"https://127.0.0.1:{server.server_port}/", folder / "authority.pem")
        server.shutdown()
