"""A stand-in on loopback for as much of Cloud Run's API as a create and a refresh need. It speaks TLS, as the real one does."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import loopback
from cost import cost


class Api(NamedTuple):
    endpoint: str
    authority: Path


def certify(folder: Path) -> None:
    """Writes an authority, and a certificate from it for loopback."""
    new = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-days", "1"]
    cost([*new, "-subj", "/CN=bench", "-keyout", "authority.key", "-out", "authority.pem"], folder)
    leaf = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE", "-CA", "authority.pem", "-CAkey", "authority.key"]
    cost([*new, "-subj", "/CN=loopback", "-keyout", "server.key", "-out", "server.pem", *leaf], folder)


@contextmanager
def serving(folder: Path) -> Iterator[Api]:
    services: dict[str, Any] = {}

    def answer(method: str, target: str, sent: Any) -> tuple[int, object]:
        if method == "GET":
            name = target.partition("?")[0].rpartition("/")[2]
            return 200 if name in services else 404, services.get(name)
        sent["metadata"] |= {"generation": 1, "namespace": "bench", "resourceVersion": "1"}
        sent["status"] = {"observedGeneration": 1, "conditions": [{"type": "Ready", "status": "True"}]}
        services[sent["metadata"]["name"]] = sent
        return 200, sent

    certify(folder)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "server.pem", folder / "server.key")
    with loopback.serving(answer, tls) as endpoint:
        yield Api(endpoint, folder / "authority.pem")
