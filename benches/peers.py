"""tfsmith beside Magic Modules' generator, and its provider beside the official one."""

import socket
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import inputs
import run_server
import terraform
from cost import Cost, cost

HEADER = """\
| Work | Peer, CPU s | Ours, CPU s | Ratio | Peer, MiB | Ours, MiB | Ratio | Peer, wall s | Ours, wall s |
|---|---|---|---|---|---|---|---|---|"""


def report_pairs(work: str, pairs: int, peer: Callable[[], Cost], ours: Callable[[], Cost]) -> None:
    """Each ratio is the median of those of the pairs, so that a machine whose speed drifts does not skew it."""
    runs = [(peer(), ours()) for _ in range(pairs)]

    def medians(figure: Callable[[Cost], float]) -> list[float]:
        return [statistics.median(column) for column in zip(*((figure(a), figure(b), figure(a) / figure(b)) for a, b in runs))]

    cpu = "{:.3g} | {:.3g} | {:.1f}".format(*medians(lambda run: run.cpu_seconds))
    memory = "{:.0f} | {:.1f} | {:.1f}".format(*medians(lambda run: run.peak_mib))
    wall = "{:.2f} | {:.2f}".format(*medians(lambda run: run.wall_seconds))
    print(f"| {work} | {cpu} | {memory} | {wall} |", flush=True)


def generate_upstream(command: str, specs: Path) -> Cost:
    with tempfile.TemporaryDirectory() as out:
        return cost(["sh", "-c", command, "sh", out], specs.parent)


def report_planning(official: Path, ours: Path, services: int, pairs: int) -> None:
    """The official provider creates the services. Each plan refreshes them, and fails unless it is empty."""
    with tempfile.TemporaryDirectory() as name, run_server.serving(Path(name)) as api, socket.socket() as closed:
        folder = Path(name)
        (folder / "main.tf").write_text(inputs.services(services, 20, api.endpoint))
        # The official provider calls Google on start. A port that nothing listens on keeps that here.
        closed.bind(("127.0.0.1", 0))
        environment = {"HTTPS_PROXY": f"http://127.0.0.1:{closed.getsockname()[1]}", "NO_PROXY": "", "SSL_CERT_FILE": str(api.authority)}

        def run(provider: Path, *arguments: str) -> Cost:
            return terraform.metered(folder, "google", provider, *arguments, environment=environment)

        run(official, "apply", "-auto-approve", "-parallelism=50")
        peer_plan, our_plan = (partial(run, provider, "plan", "-detailed-exitcode") for provider in (official, ours))
        report_pairs(f"Plan {services} service{'s' * (services > 1)}", pairs, peer_plan, our_plan)
