#!/usr/bin/env python3
"""Measures tfsmith and its providers, and prints the tables of docs/performance.md.

It needs Linux, Terraform 1.14 or later, openssl and Cargo. It leaves out each row whose input is not given.
"""

import argparse
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

import growth
import peers
import sizes
import waits


class Options(argparse.Namespace):
    tfsmith: Path
    specs: Path | None
    magic_modules: str | None
    official: Path | None
    provider: Path | None
    digitalocean: Path | None
    github: Path | None
    only: list[str]
    rounds: int


def build_provider(tfsmith: Path, specs: Path) -> Path:
    flags = ["--release", "--missing-hooks", "refuse", "--out", "target/upstream"]
    return Path(subprocess.check_output([tfsmith, "build", "--specs", specs, *flags], cwd=waits.REPOSITORY, text=True).strip())


def report_peers(options: Options) -> None:
    tfsmith, specs, pairs = options.tfsmith, options.specs, options.rounds
    provider = options.provider or options.official and specs and build_provider(tfsmith, specs)
    print(peers.HEADER)
    if options.magic_modules and specs:
        upstream = partial(peers.generate_upstream, options.magic_modules, specs)
        peers.report_pairs("Generate every product", pairs, upstream, partial(sizes.generate, tfsmith, specs))
    if options.official and provider:
        for services in (1, 200):
            peers.report_planning(options.official, provider, services, pairs)


def report_sizes(options: Options) -> None:
    print(sizes.HEADER)
    if options.specs:
        sizes.report_generating(options.tfsmith, options.specs, options.rounds)
    if options.provider:
        sizes.report_planning(options.provider)
    sizes.report_importing(options.tfsmith, options.digitalocean, options.rounds)
    sizes.report_diffing(options.tfsmith, options.rounds)


def report_waits(options: Options) -> None:
    print(waits.HEADER)
    waits.report_sandbox()
    if options.specs:
        waits.report_edits(options.tfsmith, options.specs)
    if options.github:
        waits.report_import(options.tfsmith, options.github)


TABLES: dict[str, Callable[[Options], None]] = {
    "peers": report_peers,
    "sizes": report_sizes,
    "growth": lambda options: growth.report(options.tfsmith),
    "requests": lambda options: sizes.report_requests(options.tfsmith),
    "waits": report_waits,
    "tests": lambda _: waits.report_tests(),
}


def main() -> None:
    def existing(text: str) -> Path:
        return Path(text).resolve(strict=True)

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tfsmith", type=existing, help="a release build")
    parser.add_argument("specs", type=existing, nargs="?", help="Magic Modules' mmv1/products")
    parser.add_argument("--magic-modules", metavar="COMMAND", help='its generator, for a shell in mmv1; "$1" is the output folder')
    parser.add_argument("--official", type=existing, help="the binary of the official Google provider")
    parser.add_argument("--provider", type=existing, help="ours, with Cloud Run; for the peers, one of all of the specs is built by default")
    parser.add_argument("--digitalocean", type=existing, help="specification/DigitalOcean-public.v2.yaml of digitalocean/openapi")
    parser.add_argument("--github", type=existing, help="generated/api.github.com.json of the npm package @octokit/openapi")
    parser.add_argument("--only", nargs="+", choices=TABLES, help="the tables to print; by default peers if one is given, or else sizes")
    parser.add_argument("--rounds", type=int, default=5, help="the runs, or pairs of runs, behind each median")
    options = parser.parse_args(namespace=Options())
    for name in options.only or ["peers" if options.magic_modules or options.official else "sizes"]:
        TABLES[name](options)
        print()


if __name__ == "__main__":
    main()
