"""Synthetic inputs for `tfsmith import`, `tfsmith diff` and a plan, each large in one way."""

import itertools
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

Json = dict[str, object]

DENSE_BYTES = 63 << 20

SERVICES = """
provider "google" {
  project                   = "bench"
  access_token              = "unused"
  cloud_run_custom_endpoint = "ENDPOINT/v1/"
}
resource "google_cloud_run_service" "bench" {
  count    = COUNT
  name     = "bench-${count.index}"
  location = "us-central1"
  template {
    spec {
      containers {
        image = "example.com/bench"
        dynamic "env" {
          for_each = NUMBERS
          content {
            name  = "KEY_${env.value}"
            value = env.value
          }
        }
      }
    }
  }
}
"""


def services(count: int, variables: int, endpoint: str) -> str:
    """A configuration of Cloud Run services, each with a set of environment variables."""
    return SERVICES.replace("ENDPOINT", endpoint).replace("COUNT", str(count)).replace("NUMBERS", str(list(range(variables))))


def document(resources: dict[str, Json], schemas: dict[str, Json]) -> Json:
    """An API with a create, a read, an update and a delete for each resource's schema."""
    paths: Json = {}
    for name, schema in resources.items():
        body = {"content": {"application/json": {"schema": schema}}}
        read = {"responses": {"200": {"description": "It.", **body}}}
        write = {"requestBody": body, **read}
        paths[f"/{name}s"] = {"post": write}
        paths[f"/{name}s/{{id}}"] = {"get": read, "put": write, "delete": {"responses": {"204": {"description": "Gone."}}}}
    return {
        "openapi": "3.0.3",
        "info": {"title": "Bench", "version": "1"},
        "servers": [{"url": "https://example.com"}],
        "paths": paths,
        "components": {"schemas": schemas},
    }


def record(properties: dict[str, Json]) -> Json:
    return {"type": "object", "properties": {"id": {"type": "string", "readOnly": True}, "name": {"type": "string"}, **properties}}


def saved(content: Json, path: Path) -> Path:
    path.write_text(json.dumps(content))
    return path


def scattered(files: int, into: Path) -> Path:
    """Resources of 30 properties, each of which is a file."""
    properties: list[tuple[str, Json]] = []
    for number in range(files):
        saved({"type": "string"}, into / f"part{number}.json")
        properties.append((f"part{number}", {"$ref": f"part{number}.json"}))
    resources = {f"row{first}": record(dict(properties[first : first + 30])) for first in range(0, files, 30)}
    return saved(document(resources, {}), into / "api.json")


def recursive(schemas: int, resources: int, into: Path) -> Path:
    """Every schema has every schema as a property."""
    references: dict[str, Json] = {f"kind{number}": {"$ref": f"#/components/schemas/kind{number}"} for number in range(schemas)}
    roots = dict(itertools.islice(references.items(), resources))
    return saved(document(roots, {name: record(references) for name in references}), into / "api.json")


def dense(items: Iterable[str], brackets: str, into: Path, *, is_yaml: bool) -> Path:
    """A small API, and as many items beside it as fit in 63 MiB."""
    start = json.dumps(document({"row": record({})}, {})).removesuffix("}")
    path = into / ("api.yaml" if is_yaml else "api.json")
    remaining = iter(items)
    with path.open("w") as file:
        size = file.write(("# Not JSON.\n" if is_yaml else "") + f'{start}, "x-data": {brackets[0]}{next(remaining)}')
        while size < DENSE_BYTES:
            size += file.write("," + ",".join(itertools.islice(remaining, 10_000)))
        file.write(brackets[1] + "}")
    return path


def listed(into: Path) -> Path:
    """An API whose rows are read only from a list with numbered pages."""

    def content(schema: Json) -> Json:
        return {"content": {"application/json": {"schema": schema}}}

    row: Json = {"$ref": "#/components/schemas/row"}
    page = {"name": "page", "in": "query", "schema": {"type": "integer", "default": 1}}
    paths = {
        "/rows": {
            "get": {"parameters": [page], "responses": {"200": {"description": "A page.", **content({"type": "array", "items": row})}}},
            "post": {"requestBody": content(row), "responses": {"201": {"description": "It.", **content(row)}}},
        },
        "/rows/{id}": {"delete": {"responses": {"204": {"description": "Gone."}}}},
    }
    return saved({**document({}, {"row": record({})}), "paths": paths}, into / "api.json")


def tiny_keys() -> Iterator[str]:
    return (f'"{number:x}":0' for number in itertools.count())


def enum(values: range, into: Path) -> Path:
    """A folder of products whose one resource has an enum."""
    product = into / "bench"
    product.mkdir(parents=True)
    (product / "product.yaml").write_text("name: Bench\nversions: [{name: ga, base_url: 'https://example.com/'}]\n")
    listed = ", ".join(f"VALUE_{number}" for number in values)
    choice = f"{{name: choice, type: Enum, description: One of many., enum_values: [{listed}]}}"
    (product / "Row.yaml").write_text(f"name: Row\nbase_url: rows\nproperties:\n  - name: name\n  - {choice}\n")
    return into
