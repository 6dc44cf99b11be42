"""Terraform with one provider, and that provider's own share of the cost."""

import shlex
import sys
from collections.abc import Mapping
from pathlib import Path

from cost import METER, Command, Cost, cost, logged


def command(folder: Path, provider: Path, *arguments: str, environment: Mapping[str, str] | None = None) -> Command:
    """To be run in `folder`. `provider` is a binary with the name that Terraform prescribes."""
    source = "hashicorp/" + provider.name.removeprefix("terraform-provider-")
    (folder / "cli.tfrc").write_text(f'provider_installation {{\n dev_overrides {{ "{source}" = "{provider.parent}" }}\n}}\n')
    variables = {"CHECKPOINT_DISABLE": "1", "TF_CLI_CONFIG_FILE": "cli.tfrc", **(environment or {})}
    return ["env", *map("=".join, variables.items()), "terraform", *arguments, "-json"]


def metered(folder: Path, name: str, provider: Path, *arguments: str, environment: Mapping[str, str] | None = None) -> Cost:
    """The CPU time of all of the provider's processes and the peak of the largest, with the wall time of the whole run."""
    meter, log, starts = folder / f"terraform-provider-{name}", folder / "costs", folder / "starts"
    measure = shlex.join([*METER, str(log), str(provider)])
    meter.write_text(f'#!/bin/sh\necho >>{shlex.quote(str(starts))}\nexec {measure} "$@"\n')
    meter.chmod(0o755)
    log.write_text("")
    starts.write_text("")
    whole = cost(command(folder, meter, *arguments, environment=environment), folder)
    if log.read_text().count("\n") != starts.read_text().count("\n"):
        sys.exit("Terraform killed a provider before it was measured")
    return logged(log, whole.wall_seconds)
