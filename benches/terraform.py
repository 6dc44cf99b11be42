"""Terraform with one provider, and that provider's own share of the cost."""

import re
import shlex
from collections.abc import Mapping
from pathlib import Path

from cost import Cost, cost

# GNU time counts hundredths of a second, which is too coarse here. Bash counts thousandths.
METER = """#!/bin/bash
/usr/bin/time -a -o {folder}/peaks -f %M {provider} "$@"
times >>{folder}/times
"""


def run(folder: Path, provider: Path, *arguments: str, environment: Mapping[str, str] | None = None) -> Cost:
    """`provider` is a binary with the name that Terraform prescribes. Its folder holds no other provider."""
    source = "hashicorp/" + provider.name.removeprefix("terraform-provider-")
    (folder / "cli.tfrc").write_text(f'provider_installation {{\n dev_overrides {{ "{source}" = "{provider.parent}" }}\n}}\n')
    variables = {"CHECKPOINT_DISABLE": "1", "TF_CLI_CONFIG_FILE": "cli.tfrc", **(environment or {})}
    return cost(["env", *map("=".join, variables.items()), "terraform", *arguments, "-json"], folder)


def metered(folder: Path, name: str, provider: Path, *arguments: str, environment: Mapping[str, str] | None = None) -> Cost:
    """The CPU time of all of the provider's processes and the peak of the largest, with the wall time of the whole run."""
    meter = folder / f"terraform-provider-{name}"
    meter.write_text(METER.format(folder=shlex.quote(str(folder)), provider=shlex.quote(str(provider))))
    meter.chmod(0o755)
    for log in ("peaks", "times"):
        (folder / log).write_text("")
    whole = run(folder, meter, *arguments, environment=environment)
    of_children = (folder / "times").read_text().splitlines()[1::2]
    cpu = sum(60 * int(minutes) + float(seconds) for minutes, seconds in re.findall(r"(\d+)m([\d.]+)s", " ".join(of_children)))
    peaks = [int(line) for line in (folder / "peaks").read_text().splitlines() if line.isdigit()]
    if len(peaks) != len(of_children):
        raise RuntimeError("Terraform killed a provider before it was measured")
    return Cost(cpu, whole.wall_seconds, max(peaks) / 1024)
