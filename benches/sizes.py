"""What generating, importing, diffing and planning cost for large and awkward inputs."""

import itertools
import re
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import inputs
import list_server
import terraform
from cost import Cost, cost

HEADER = "| Work | CPU s | Wall s | Peak MiB |\n|---|---|---|---|"
MEMORY_CAP_KIB = 4_000_000
LISTED_OBJECTS = 1_000
PAGE_SIZE = 50

LIST_CONFIGURATION = """
provider "bench" {
  endpoint = "ENDPOINT"
}
resource "bench_row" "all" {
  count = OBJECTS
  name  = "row${count.index}"
}
"""


def report(work: str, rounds: int, measure: Callable[[], Cost]) -> None:
    cpu, wall, memory = (statistics.median(figures) for figures in zip(*(measure() for _ in range(rounds))))
    print(f"| {work} | {cpu:.3f} | {wall:.3f} | {memory:.0f} |", flush=True)


def generate(tfsmith: Path, specs: Path, *flags: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        return cost([tfsmith, "generate", "--specs", specs, "--out", "out", "--missing-hooks", "refuse", *flags], Path(folder))


def multiply(specs: Path, times: int, into: Path) -> Path:
    """Copies of every product under new names, each with its original's hooks."""
    overrides = Path(__file__).resolve().parent.parent / "overrides"
    for copy in range(times):
        for product in filter(Path.is_dir, specs.iterdir()):
            target = shutil.copytree(product, into / "specs" / f"{product.name}x{copy}")
            for file in target.glob("*.yaml"):
                keys = "name|legacy_name" if file.name == "product.yaml" else "legacy_name"
                file.write_text(re.sub(rf"(?m)^((?:{keys}): *['\"]?\w+)", rf"\1x{copy}", file.read_text()))
            if (overrides / product.name).is_dir():
                shutil.copytree(overrides / product.name, into / "overrides" / target.name, ignore=shutil.ignore_patterns("terraform.yaml"))
    return into


def wide_resource(fields: int, into: Path) -> Path:
    product = into / "wide"
    product.mkdir(parents=True)
    (product / "product.yaml").write_text("name: Wide\nversions: [{name: ga, base_url: 'https://example.com/'}]\n")
    lines = "".join(f"  - {{name: field{number}, description: One of many.}}\n" for number in range(fields))
    (product / "Row.yaml").write_text(f"name: Row\nbase_url: rows\nupdate_mask: true\nproperties:\n  - name: name\n{lines}")
    return into


def plan(provider: Path, members: int) -> Cost:
    """The provider's own share of a plan that creates a set. It sends no request."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "main.tf").write_text(inputs.services(1, members, "http://127.0.0.1:1"))
        return terraform.metered(folder, "google", provider, "plan")


def requests_of_plan(tfsmith: Path) -> int:
    """What a refresh asks of an API whose objects are found in a list. It fails unless the plan is empty."""
    rows: list[inputs.Json] = [{"id": f"id{number}", "name": f"row{number}"} for number in range(LISTED_OBJECTS)]
    instances = [{"index_key": number, "schema_version": 0, "attributes": row} for number, row in enumerate(rows)]
    address = 'provider["registry.terraform.io/hashicorp/bench"]'
    resource = {"mode": "managed", "type": "bench_row", "name": "all", "provider": address, "instances": instances}
    with tempfile.TemporaryDirectory() as name, list_server.serving(rows, PAGE_SIZE) as (endpoint, requests):
        folder = Path(name)
        cost([tfsmith, "import", inputs.listed(folder), "--name", "bench"], folder)
        provider = folder / subprocess.check_output([tfsmith, "build"], cwd=folder, text=True).strip()
        inputs.saved({"version": 4, "serial": 1, "resources": [resource]}, folder / "terraform.tfstate")
        (folder / "main.tf").write_text(LIST_CONFIGURATION.replace("ENDPOINT", endpoint).replace("OBJECTS", str(LISTED_OBJECTS)))
        cost(terraform.command(folder, provider, "plan", "-detailed-exitcode"), folder)
    return len(requests)


def import_document(tfsmith: Path, document: Path) -> Cost:
    """It fails if the import does not fit under the cap on memory."""
    with tempfile.TemporaryDirectory() as folder:
        return cost(["sh", "-c", f'ulimit -v {MEMORY_CAP_KIB} && exec "$@"', "sh", tfsmith, "import", document], Path(folder))


def report_generating(tfsmith: Path, specs: Path, rounds: int) -> None:
    report("Generate Cloud Run", rounds, partial(generate, tfsmith, specs, "--product", "cloudrun"))
    report("Generate every product", rounds, partial(generate, tfsmith, specs))
    with tempfile.TemporaryDirectory() as folder:
        copies = multiply(specs, 10, Path(folder))
        report("Generate ten copies of every product", 1, partial(generate, tfsmith, copies / "specs", "--overrides", str(copies / "overrides")))
    for fields in (500, 5_000):
        with tempfile.TemporaryDirectory() as folder:
            report(f"Generate a resource of {fields:,} fields", rounds, partial(generate, tfsmith, wide_resource(fields, Path(folder))))


def report_planning(provider: Path) -> None:
    for members in (1_000, 10_000):
        report(f"Plan a set of {members:,} members, in the provider", 1, partial(plan, provider, members))


def report_requests(tfsmith: Path) -> None:
    work = f"Plan {LISTED_OBJECTS:,} objects that are found in a list, in pages of {PAGE_SIZE}"
    print(f"| Work | Requests |\n|---|---|\n| {work} | {requests_of_plan(tfsmith):,} |")


def report_importing(tfsmith: Path, digitalocean: Path | None, rounds: int) -> None:
    if digitalocean:
        report("Import DigitalOcean's document", rounds, partial(import_document, tfsmith, digitalocean))
    documents: list[tuple[str, int, Callable[[Path], Path]]] = [
        ("100 resources in 3,000 files", rounds, partial(inputs.scattered, 3_000)),
        ("10 resources of 50 mutually recursive schemas", rounds, partial(inputs.recursive, 50, 10)),
        ("63 MiB of JSON, `[0,0,…]`", 1, partial(inputs.dense, itertools.repeat("0"), "[]", is_yaml=False)),
        ("63 MiB of JSON, `[[],[],…]`", 1, partial(inputs.dense, itertools.repeat("[]"), "[]", is_yaml=False)),
        ("63 MiB of JSON, tiny keys", 1, partial(inputs.dense, inputs.tiny_keys(), "{}", is_yaml=False)),
        ("63 MiB of YAML, `[0,0,…]`", 1, partial(inputs.dense, itertools.repeat("0"), "[]", is_yaml=True)),
        ("63 MiB of YAML, `[:,:,…]`", 1, partial(inputs.dense, itertools.repeat(":"), "[]", is_yaml=True)),
    ]
    for name, times, make in documents:
        with tempfile.TemporaryDirectory() as folder:
            report(f"Import {name}", times, partial(import_document, tfsmith, make(Path(folder))))


def report_diffing(tfsmith: Path, rounds: int) -> None:
    for values in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            old, new = inputs.enum(range(values), folder / "old"), inputs.enum(range(values + 1), folder / "new")
            report(f"Diff an enum of {values:,} values", rounds, partial(cost, [tfsmith, "diff", old, new], folder))
