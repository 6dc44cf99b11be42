//! Databases, documents, indexes and credentials.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::mask_changes;
use tfsmith_rest::match_form;

/// Fails before the request does, with a message that says what to change.
#[hook(fields("delete_protection_state"))]
pub fn refuse_protected_database(cx: &mut Context, _request: &mut Request) -> Result<()> {
    ensure!(
        cx.text("delete_protection_state") != "DELETE_PROTECTION_ENABLED",
        "the database is protected: first apply delete_protection_state = DELETE_PROTECTION_DISABLED"
    );
    Ok(())
}

/// A document's `path` is its name within the database.
#[hook(json("name", "path"))]
pub fn decode_document_path(_cx: &mut Context, body: &mut Json) -> Result<()> {
    let form = "projects/{{_}}/databases/{{_}}/documents/{{%path}}";
    if let Some([.., (_, path)]) = match_form(form, body.text("name")).as_deref() {
        let path = (*path).to_owned();
        body.set("path", path);
    }
    Ok(())
}

/// A field cannot be deleted, only given its inherited settings again. The wildcard has no TTL.
#[hook(fields("name"))]
pub fn reset_field(cx: &mut Context) -> Result<()> {
    let mut request = cx.request(Method::Patch, "{{name}}")?.with_body(json!({}));
    request.add_mask("indexConfig");
    if !cx.text("name").ends_with("/fields/*") {
        request.add_mask("ttlConfig");
    }
    cx.wait(&cx.send(&request)?).map(drop)
}

/// The block means something by being there.
#[hook]
pub fn send_block_presence(_site: &Site, value: &Value) -> Result<Json> {
    Ok(value.items().first().map_or(Json::Null, |_| json!({})))
}

/// An empty `ttlConfig` turns expiry on, so it must not be dropped as other empty objects are.
#[hook(fields("ttl_config"), json("ttlConfig"))]
pub fn encode_ttl(cx: &mut Context, body: &mut Json) -> Result<()> {
    if !cx.get("ttl_config").items().is_empty() && body["ttlConfig"].is_null() {
        body.set("ttlConfig", json!({}));
    }
    Ok(())
}

/// The API describes an index on one field as it does a composite one.
#[hook]
pub fn expand_index_config(_site: &Site, value: &Value) -> Result<Json> {
    let Some(config) = value.items().first() else {
        return Ok(Json::Null);
    };
    let mut body = json!({});
    let indexes: Vec<_> = config
        .at("indexes")
        .items()
        .iter()
        .map(expand_index)
        .collect();
    if !indexes.is_empty() {
        body.set("indexes", indexes);
    }
    Ok(body)
}

const INDEX_FIELDS: [(&str, &str); 3] = [
    ("query_scope", "queryScope"),
    ("order", "fields.0.order"),
    ("array_config", "fields.0.arrayConfig"),
];

fn expand_index(index: &Value) -> Json {
    let mut json = json!({"fields": [{}]});
    for (name, path) in INDEX_FIELDS {
        if !index.at(name).is_empty() {
            json.set(path, index.at(name).as_str());
        }
    }
    json
}

/// Inherited indexes are no block, and a block with none turns indexing off.
#[hook]
pub fn flatten_index_config(_site: &Site, json: &Json) -> Result<Value> {
    if json.is_null() || json["usesAncestorConfig"] == true {
        return Ok(Value::Null);
    }
    let indexes: Vec<_> = json
        .items("indexes")
        .iter()
        .filter(|index| !index.is_empty())
        .map(|index| Value::map(INDEX_FIELDS.map(|(name, path)| (name, from_json(index.at(path))))))
        .collect();
    Ok(vec![Value::map([("indexes", indexes.into())])].into())
}

/// The server ends an index with `__name__` unless the user did.
#[hook(fields("fields.field_path"))]
pub fn keep_implied_name_field(change: &Change) -> bool {
    let [old, new] = [change.prior, change.proposed].map(|index| index.at("fields").items());
    let ends_with_name = |fields: &[Value]| {
        fields
            .last()
            .is_some_and(|field| field.at("field_path").as_str() == "__name__")
    };
    old.len() == new.len() + 1
        && ends_with_name(old)
        && !ends_with_name(new)
        && (change.path == "fields" || change.path.starts_with(&format!("fields.{}.", new.len())))
}

/// Building an index can take hours. With `skip_wait`, its name comes from the unfinished operation.
#[hook(fields("name", "skip_wait"))]
pub fn create_index(cx: &mut Context) -> Result<()> {
    create_maybe_waiting(cx, "index")
}

/// A field's settings are indexes too.
#[hook(fields("name", "skip_wait"))]
pub fn create_field(cx: &mut Context) -> Result<()> {
    create_maybe_waiting(cx, "field")
}

/// With `skip_wait`, leaves the operation of a field's update running.
#[hook(fields("name", "skip_wait", "index_config", "ttl_config"))]
pub fn update_field(cx: &mut Context) -> Result<()> {
    if !cx.get("skip_wait").as_bool() {
        return cx.standard_update();
    }
    let settings = [("index_config", "indexConfig"), ("ttl_config", "ttlConfig")];
    let body = cx.encode(cx.expand_fields(&settings.map(|(name, _)| name))?)?;
    let mut request = cx.request(Method::Patch, "{{name}}")?.with_body(body);
    mask_changes(cx, &mut request, &settings)?;
    if !request.mask.is_empty() {
        cx.send(&request)?;
    }
    Ok(())
}

/// `kind` is where the operation's metadata names the new object.
fn create_maybe_waiting(cx: &mut Context, kind: &str) -> Result<()> {
    let create = cx.resource()?.create;
    let body = cx.encode(cx.expand_body()?)?;
    let operation = cx.call(create.method, create.url, body)?;
    let name = if cx.get("skip_wait").as_bool() {
        operation["metadata"].text(kind).to_owned()
    } else {
        cx.wait(&operation)?.text("name").to_owned()
    };
    ensure!(
        !name.is_empty(),
        "the operation does not name the new {kind}"
    );
    cx.set("name", name)?;
    cx.refresh_id()
}

/// Only the reply to a create has the password.
#[hook(fields("secure_password"))]
pub fn keep_password(cx: &mut Context, reply: &mut Json) -> Result<()> {
    let password = reply.text("securePassword");
    ensure!(!password.is_empty(), "the API's reply has no password");
    cx.set("secure_password", password)
}
