"""Synthetic inputs with any number of types, each of which has what those of real APIs have."""

from pathlib import Path

from inputs import Json, document, record, saved

TEXT: Json = {"type": "string"}
GONE: Json = {"responses": {"204": {"description": "Done."}}}
RESOURCES_PER_PRODUCT = 10


def texts(count: int) -> dict[str, Json]:
    return {f"field{number}": {**TEXT, "description": "One of many."} for number in range(count)}


def reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def content(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}


def read(schema: Json) -> Json:
    return {"responses": {"200": {"description": "It.", **content(schema)}}}


def in_path(name: str) -> Json:
    return {"name": name, "in": "path", "required": True, "schema": TEXT}


def pages(item: Json) -> Json:
    page = {"name": "page", "in": "query", "schema": {"type": "integer", "default": 1}}
    return {"parameters": [page], **read({"type": "array", "items": item})}


def collection(path: str, item: Json) -> Json:
    write = {"requestBody": content(item), **read(item)}
    return {path: {"get": pages(item), "post": write}, f"{path}/{{id}}": {"get": read(item), "put": write, "delete": GONE}}


def attachments(row: str) -> Json:
    """An object's children, a link, an action, one that starts a job, and a token."""
    token: Json = {"type": "object", "properties": {"access_token": TEXT, "expires_in": {"type": "integer"}}}
    job: Json = {"type": "object", "properties": {"id": TEXT, "status": {**TEXT, "enum": ["running", "succeeded", "failed"]}}}
    return collection(f"{row}/notes", record(texts(2))) | {
        f"{row}/members": {"get": pages(record({}))},
        f"{row}/members/{{member_id}}": {"parameters": [in_path("member_id")], "put": GONE, "delete": GONE},
        f"{row}/restart": {"post": GONE},
        f"{row}/export": {"post": {"responses": {"202": {"description": "Begun.", **content(job)}}}},
        f"{row}/exports/{{id}}": {"get": read(job)},
        f"{row}/token": {"post": read(token)},
    }


def rows(collections: int, fields: int) -> dict[str, Json]:
    """Each but the first may refer to the first."""
    return {
        f"row{number}": record(texts(fields) | ({"row0_id": TEXT} if number else {})) | {"required": ["name"]}
        for number in range(collections)
    }


def flat_api(collections: int, fields: int, into: Path) -> Path:
    schemas, paths = rows(collections, fields), Json()
    for name in schemas:
        paths |= collection(f"/{name}s", reference(name))
    return saved({**document({}, schemas), "paths": paths}, into / "api.json")


def account_api(collections: int, fields: int, into: Path) -> Path:
    """All lies below an account. Each collection brings its attachments and a link to that account, in 12 paths."""
    schemas, paths = rows(collections, fields), collection("/accounts", record({}))
    account = "/accounts/{account_id}"
    for name in schemas:
        key = {"requestBody": content({"type": "object", "properties": {f"{name}_id": TEXT}}), **GONE}
        paths |= collection(f"{account}/{name}s", reference(name)) | attachments(f"{account}/{name}s/{{{name}_id}}")
        paths |= {f"{account}/{verb}_{name}": {"post": key} for verb in ("attach", "detach")}
    return saved({**document({}, schemas), "paths": paths}, into / "api.json")


def kind_schema(fields: int) -> Json:
    spec = {"type": "object", "properties": texts(fields)}
    return {"type": "object", "properties": {"metadata": {"type": "object"}, "spec": spec}}


def crds(kinds: int, fields: int, into: Path) -> Path:
    """A folder with a file for each."""
    folder = into / "crds"
    folder.mkdir()
    version = {"name": "v1", "served": True, "schema": {"openAPIV3Schema": kind_schema(fields)}}
    for number in range(kinds):
        names = {"kind": f"Row{number}", "plural": f"row{number}s"}
        spec = {"group": "example.com", "scope": "Namespaced", "names": names, "versions": [version]}
        saved({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": spec}, folder / f"row{number}.json")
    return folder


def cluster(kinds: int, fields: int, into: Path) -> Path:
    """A cluster's OpenAPI document."""
    paths: Json = {}
    for number in range(kinds):
        names = {"group": "example.com", "version": "v1", "kind": f"Row{number}"}
        operation = {"x-kubernetes-group-version-kind": names, **read(reference(f"row{number}"))}
        path = f"/apis/example.com/v1/namespaces/{{namespace}}/row{number}s"
        paths |= {path: {"get": operation}, f"{path}/{{name}}": dict.fromkeys(("get", "patch", "delete"), operation)}
    schemas = {f"row{number}": kind_schema(fields) for number in range(kinds)}
    return saved({**document({}, schemas), "paths": paths}, into / "api.json")


def checkout(hooks: int, helpers: int, into: Path) -> Path:
    """The products of a checkout of Magic Modules, beside `overrides/`. Each resource has a hook that reaches all helpers."""
    steps = "".join(f"func Step{number}() {{\n\tStep{number + 1}()\n}}\n\n" for number in range(helpers))
    files = {"mmv1/third_party/terraform/tpgresource/steps.go": f"package tpgresource\n\n{steps}"}
    for number in range(hooks):
        product, encoder = f"shop{number // RESOURCES_PER_PRODUCT}", f"encoders/row{number}"
        template, table = f"templates/terraform/{encoder}.go.tmpl", f"overrides/{product}/upstream.yaml"
        files[f"mmv1/products/{product}/product.yaml"] = f"name: {product.title()}\nversions: [{{name: ga, base_url: 'https://example.com/'}}]\n"
        files[f"mmv1/products/{product}/Row{number}.yaml"] = (
            f"name: Row{number}\nbase_url: rows{number}\ncustom_code: {{encoder: {template}}}\nproperties: [{{name: name}}]\n"
        )
        files[f"mmv1/{template}"] = f'tpgresource.Step0()\ndelete(obj, "draft{number}")\n'
        files[table] = files.get(table, "hooks:\n") + f'  {encoder}: remove_json(["draft{number}"])\n'
    for name, text in files.items():
        (into / name).parent.mkdir(parents=True, exist_ok=True)
        (into / name).write_text(text)
    return into / "mmv1/products"
