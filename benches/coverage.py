#!/usr/bin/env python3
"""Counts the types of an API's handwritten provider that an import gives, by the endpoints they stand on.

    tfsmith import openapi.yaml --format json > report.json
    python3 benches/coverage.py benches/coverage/hetzner.tsv report.json [more-reports.json]

A row of a table has a kind (`resource`, `one` or `list`), the provider's type, and its endpoints with ` | ` between them.
"""

import argparse
import csv
import json
from collections import defaultdict
from pathlib import Path


def endpoints(reports: list[Path]) -> dict[str, set[str]]:
    """By kind: what creates each resource, and what each data source reads."""
    found: dict[str, set[str]] = defaultdict(set)
    for path in reports:
        report = json.loads(path.read_text())
        found["resource"].update(resource["operations"][0] for resource in report["resources"])
        for source in report["data_sources"]:
            found["list" if source["is_list"] else "one"].update(source["operations"])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("reports", type=Path, nargs="+")
    arguments = parser.parse_args()
    found = endpoints(arguments.reports)
    results: dict[str, list[bool]] = defaultdict(list)
    with arguments.table.open(newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            is_found = not found[row["kind"]].isdisjoint(row["endpoint"].split(" | "))
            results["resources" if row["kind"] == "resource" else "data sources"].append(is_found)
            if not is_found:
                print(f"missing {row['kind']} {row['type']}: {row['endpoint']} ({row['remark']})")
    for kind, each in results.items():
        print(f"{kind}: {sum(each)} of {len(each)}")


if __name__ == "__main__":
    main()
