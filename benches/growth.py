"""How the cost of a command grows from a usual size to ten times that."""

import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import catalogs
import store_server
import terraform
from cost import Command, Cost, cost

# Projects in the checkout share its runtime and its builds.
PROJECTS = Path(__file__).resolve().parent.parent / "target/growth"

QUERY = """
list "bench_row0" "all" {
  provider         = bench
  limit            = 1000000
  include_resource = true
}
"""


@cache
def built(tfsmith: Path, resources: int, fields: int) -> tuple[Path, Path]:
    """A project and its provider, in a debug build."""
    project = PROJECTS / f"{resources}x{fields}"
    project.mkdir(parents=True, exist_ok=True)
    cost([tfsmith, "import", catalogs.flat_api(resources, fields, project), "--name", "bench"], project)
    return project, project / subprocess.check_output([tfsmith, "build"], cwd=project, text=True).strip()


@dataclass
class Bench:
    """The commands, in an empty folder."""

    tfsmith: Path
    folder: Path

    def init(self, document: Path) -> Cost:
        return cost([self.tfsmith, "init", "bench", "--from", document], self.folder)

    def import_first(self, document: Path) -> Cost:
        return cost([self.tfsmith, "import", document, "--name", "bench"], self.folder)

    def import_again(self, document: Path) -> Cost:
        """With no name, so that it must also find the product which the document continues."""
        cost([self.tfsmith, "import", document, "--name", "earlier"], self.folder)
        return cost([self.tfsmith, "import", document], self.folder)

    def api(self, collections: int, fields: int) -> Path:
        return catalogs.account_api(collections, fields, self.folder)

    def accept(self, hooks: int, helpers: int) -> Cost:
        return cost([self.tfsmith, "accept", "--specs", catalogs.checkout(hooks, helpers, self.folder)], self.folder)

    def check_accepted(self, hooks: int) -> Cost:
        self.accept(hooks, 20)
        return cost([self.tfsmith, "check", "--specs", "mmv1/products"], self.folder)

    def with_itself(self, resources: int, fields: int, *arguments: str) -> Cost:
        """A command whose last argument is another provider's binary."""
        project, provider = built(self.tfsmith, resources, fields)
        return cost([self.tfsmith, *arguments, provider], project)

    def compare(self, resources: int, fields: int, *flags: str) -> Cost:
        """The first run compiles the program."""
        self.with_itself(resources, fields, "compare", "--schemas")
        return self.with_itself(resources, fields, "compare", *flags)

    def pack(self, resources: int) -> Cost:
        project, provider = built(self.tfsmith, resources, 10)
        return cost([self.tfsmith, "pack", "--debug", "--fallback", provider, "--version", "1.0.0", "--mirror", self.folder], project)

    def live_plan(self, collections: int) -> Cost:
        """All that comes before its question. With no answer it fails there, and compiles nothing."""
        self.import_first(self.api(collections, 10))
        unanswered = 'BENCH_ENDPOINT=http://127.0.0.1 "$0" test --live </dev/null 2>&1 | grep "Type .yes. to go on"'
        return cost(["sh", "-c", unanswered, self.tfsmith], self.folder)

    def live(self, resources: int, fields: int, objects: int = 0) -> Cost:
        """The first run compiles the program."""
        project, _ = built(self.tfsmith, resources, fields)
        with store_server.serving(objects) as endpoint:
            command: Command = ["env", f"BENCH_ENDPOINT={endpoint}", self.tfsmith, "test", "--live", "--yes"]
            cost([*command, "--resource", "bench_row0"], project)
            return cost(command, project)

    def query(self, objects: int, fields: int) -> Cost:
        """The provider's own share."""
        _, provider = built(self.tfsmith, 1, fields)
        (self.folder / "main.tf").write_text('provider "bench" {}\n')
        (self.folder / "all.tfquery.hcl").write_text(QUERY)
        with store_server.serving(objects) as endpoint:
            return terraform.metered(self.folder, "bench", provider, "query", environment={"BENCH_ENDPOINT": endpoint})


Work = Callable[[Bench, int], Cost]

# Each has its name, its usual size, and what that counts.
WORKS: list[tuple[str, int, str, Work]] = [
    ("`init --from` OpenAPI", 1_200, "paths", lambda bench, size: bench.init(bench.api(size // 12, 10))),
    ("Import OpenAPI", 1_200, "paths", lambda bench, size: bench.import_first(bench.api(size // 12, 10))),
    ("Import OpenAPI", 200, "fields each", lambda bench, size: bench.import_first(bench.api(10, size))),
    ("Import OpenAPI again", 1_200, "paths", lambda bench, size: bench.import_again(bench.api(size // 12, 10))),
    ("Import OpenAPI again", 200, "fields each", lambda bench, size: bench.import_again(bench.api(10, size))),
    ("Import CRDs", 200, "kinds", lambda bench, size: bench.import_first(catalogs.crds(size, 20, bench.folder))),
    ("Import CRDs", 200, "fields each", lambda bench, size: bench.import_first(catalogs.crds(10, size, bench.folder))),
    ("Import CRDs again", 200, "kinds", lambda bench, size: bench.import_again(catalogs.crds(size, 20, bench.folder))),
    ("Import CRDs again", 200, "fields each", lambda bench, size: bench.import_again(catalogs.crds(10, size, bench.folder))),
    ("Import a cluster's kinds", 200, "kinds", lambda bench, size: bench.import_first(catalogs.cluster(size, 20, bench.folder))),
    ("`accept`", 1_000, "hooks", lambda bench, size: bench.accept(size, 20)),
    ("`accept`", 200, "functions that each hook reaches", lambda bench, size: bench.accept(100, size)),
    ("`check` of fingerprints", 1_000, "hooks", Bench.check_accepted),
    ("`build --fallback`", 30, "resources", lambda bench, size: bench.with_itself(size, 10, "build", "--fallback")),
    ("`pack --fallback`", 30, "resources", Bench.pack),
    ("`compare --schemas`", 30, "resources", lambda bench, size: bench.compare(size, 10, "--schemas")),
    ("`compare --field name`", 30, "resources", lambda bench, size: bench.compare(size, 10, "--field", "name")),
    ("`compare --sample 10`", 20, "fields", lambda bench, size: bench.compare(1, size, "--sample", "10")),
    ("`test --live`", 30, "resources", lambda bench, size: bench.live(size, 10)),
    ("`test --live`", 20, "fields", lambda bench, size: bench.live(1, size)),
    ("`test --live`", 2_000, "objects that exist", lambda bench, size: bench.live(1, 20, size)),
    ("`test --live`, up to its question", 1_200, "paths", lambda bench, size: bench.live_plan(size // 12)),
    ("`terraform query`, in the provider", 500, "objects", lambda bench, size: bench.query(size, 20)),
    ("`terraform query`, in the provider", 20, "fields", lambda bench, size: bench.query(500, size)),
]


def measured(tfsmith: Path, work: Work, size: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        return work(Bench(tfsmith, Path(folder)), size)


def report(tfsmith: Path) -> None:
    print("| Work | Usual size | CPU s | At 10x | Ratio | Peak MiB | At 10x | Ratio |\n|---|---|---|---|---|---|---|---|")
    for name, size, unit, work in WORKS:
        usual, large = (measured(tfsmith, work, own) for own in (size, size * 10))
        cpu = f"{usual.cpu_seconds:.2f} | {large.cpu_seconds:.2f} | {large.cpu_seconds / usual.cpu_seconds:.1f}"
        memory = f"{usual.peak_mib:.0f} | {large.peak_mib:.0f} | {large.peak_mib / usual.peak_mib:.1f}"
        print(f"| {name} | {size:,} {unit} | {cpu} | {memory} |", flush=True)
