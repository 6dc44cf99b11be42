"""The waits that people feel, each from a fresh clone of the last commit or an empty folder.

Downloads are not counted: the crates must be in Cargo's cache, and the tests' programs installed.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import terraform
from cost import Command, cost

HEADER = "| Wait | Wall s |\n|---|---|"
REPOSITORY = Path(__file__).resolve().parent.parent


@contextmanager
def timed(wait: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    print(f"| {wait} | {time.perf_counter() - started:.1f} |", flush=True)


@contextmanager
def cold_folder() -> Iterator[Path]:
    os.environ.pop("CARGO_TARGET_DIR", None)
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


@contextmanager
def clone() -> Iterator[Path]:
    with cold_folder() as folder:
        cost(["git", "clone", REPOSITORY, "tfsmith"], folder)
        yield folder / "tfsmith"


def build_and_run(build: Command, folder: Path, attribute: str = "id") -> None:
    """Terraform then takes the provider's schemas, which must have the attribute."""
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryFile() as log:
        provider = Path(subprocess.check_output(build, cwd=folder, stderr=log, text=True).strip())
        (Path(name) / "main.tf").write_text(f'provider "{provider.name.removeprefix("terraform-provider-")}" {{}}\n')
        schemas = subprocess.check_output(terraform.command(Path(name), provider, "providers", "schema"), cwd=name, text=True)
        if f'"{attribute}":' not in schemas:
            sys.exit(f"{provider} has no attribute `{attribute}`")


def report_sandbox() -> None:
    command = ["cargo", "run", "--", "sandbox", "--product", "cloudrun"]
    with (
        clone() as folder,
        timed("A clone, to `terraform apply` in the sandbox"),
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as sandbox,
    ):
        try:
            steps = [line for _, line in zip(range(4), sandbox.stdout or ())]
            if steps[-1:] != ["terraform apply\n"]:
                sys.exit("the sandbox did not start")
            cost(["sh", "-ec", "".join(steps).rstrip() + " -auto-approve"], folder)
        finally:
            sandbox.send_signal(signal.SIGINT)
            sandbox.communicate()


def report_tests() -> None:
    print(HEADER)
    with clone() as folder, timed("A clone, to the end of `cargo test`"):
        cost(["cargo", "test"], folder)


def report_edits(tfsmith: Path, specs: Path) -> None:
    with clone() as folder:
        copy = shutil.copytree(specs.parent, folder.parent / specs.parent.name) / specs.name
        flags: Command = ["build", "--specs", copy, "--missing-hooks", "refuse", "--out", "target/google"]
        cargo_run = ["cargo", "run", "--"]
        with timed("A clone, until a debug provider of every product runs"):
            build_and_run([*cargo_run, *flags], folder)
        edits: list[tuple[str, Path, Command]] = [
            ("with an installed tfsmith", copy / "compute/Network.yaml", [tfsmith]),
            ("with `cargo run`", copy / "compute/Network.yaml", cargo_run),
            ("with `cargo run`, in a shipped definition", folder / "api-specs/compute/Instance.yaml", cargo_run),
        ]
        for number, (way, file, program) in enumerate(edits):
            field = f"  - name: added{number}\n    type: String\n    description: One more.\n"
            file.write_text(file.read_text().replace("\nproperties:\n", f"\nproperties:\n{field}"))
            with timed(f"A new field in Compute, until that provider runs again, {way}"):
                build_and_run([*program, *flags], folder, f"added{number}")


def report_import(tfsmith: Path, document: Path) -> None:
    with cold_folder() as folder, timed("An import of GitHub's document, until its provider runs"):
        cost([tfsmith, "init", "github", "--from", document], folder)
        build_and_run([tfsmith, "build"], folder / "github")
