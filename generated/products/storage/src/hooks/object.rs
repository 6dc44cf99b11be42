/* Copied by tfsmith. Edit overrides/storage/hooks/object.rs instead. */ //! Objects: uploading their content, and telling when it has changed.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;

use tfsmith_google::upload::{digest_in_hex, key_digest, md5_of, upload, upload_url};
use tfsmith_rest::escape_component;
use tfsmith_rest::hook::prelude::*;

use super::media_type::{SNIFFED, media_type_of};

pub(super) fn object_url(cx: &Context, bucket: &str, name: &str) -> String {
    format!(
        "{}b/{}/o/{}",
        cx.base_url(),
        escape_component(bucket),
        escape_component(name)
    )
}

/// The data source takes a name without slashes for one that the user has escaped.
#[hook(fields("bucket", "name"))]
pub fn address_object(cx: &mut Context, request: &mut Request) -> Result<()> {
    let (bucket, name) = (cx.text("bucket"), cx.text("name"));
    ensure!(
        !bucket.is_empty() && !name.is_empty(),
        "an object needs a bucket and a name"
    );
    request.url = match cx.is_data_source() && !name.contains('/') {
        true => cx.url("b/{{bucket}}/o/{{name}}")?,
        false => object_url(cx, bucket, name),
    };
    Ok(())
}

/// The data source's id has a name with slashes as a query would.
#[hook(fields("bucket", "name"))]
pub fn identify_found_object(cx: &mut Context) -> Result<()> {
    if cx.text("name").contains('/') {
        let name = escape_component(cx.text("name")).replace("%20", "+");
        cx.set_id(format!("{}-{name}", cx.text("bucket")));
    }
    Ok(())
}

/// Without the key, the API does not even give the object's hashes.
#[hook(fields(
    "customer_encryption.encryption_key",
    "customer_encryption.encryption_algorithm"
))]
pub fn present_customer_key(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.get("customer_encryption").is_empty() {
        return Ok(());
    }
    let key = cx.text("customer_encryption.0.encryption_key");
    let algorithm = cx.text("customer_encryption.0.encryption_algorithm");
    request.set_header("x-goog-encryption-algorithm", algorithm)?;
    request.set_header("x-goog-encryption-key", key)?;
    request.set_header("x-goog-encryption-key-sha256", &key_digest(key)?)
}

/// Writes the object anew, with all that describes it.
#[hook(fields(
    "content",
    "source",
    "content_type",
    "force_empty_content_type",
    "kms_key_name"
))]
pub fn upload_object(cx: &mut Context) -> Result<()> {
    let mut body = cx.expand_body()?;
    // State names the version that encrypted the last content, which an upload may not.
    body.remove("kmsKeyName");
    if !cx.config("kms_key_name").is_empty() {
        body.set(
            "kmsKeyName",
            without_version(cx.config("kms_key_name").as_str()),
        );
    }
    let url = upload_url(
        cx,
        "storage/v1",
        &format!("b/{}/o", escape_component(cx.text("bucket"))),
    )?;
    let mut request = Request::new(Method::Post, url)
        .with_query("name", cx.text("name"))
        .with_body(body);
    present_customer_key(cx, &mut request)?;

    let mut content: Box<dyn Read> = match (cx.text("source"), cx.text("content")) {
        ("", "") => bail!("an object needs a `source`, or a `content` that is not empty"),
        ("", text) => Box::new(text.as_bytes()),
        (path, _) => Box::new(File::open(path).with_context(|| format!("cannot open {path}"))?),
    };
    let mut start = Vec::new();
    (content.by_ref().take(SNIFFED).read_to_end(&mut start)).context("cannot read the content")?;
    let media_type = match cx.text("content_type") {
        _ if cx.get("force_empty_content_type").as_bool() => "",
        "" => media_type_of(&start),
        given => given,
    };
    upload(cx, request, media_type, start.chain(content)).map(drop)
}

/// New content takes an upload. Anything else is written over what the object has, and all of that sent back.
#[hook(fields("content", "source_md5hash", "detect_md5hash", "retention"))]
pub fn update_object(cx: &mut Context) -> Result<()> {
    if ["content", "source_md5hash", "detect_md5hash"]
        .iter()
        .any(|name| cx.has_change(name))
    {
        return upload_object(cx);
    }
    let url = object_url(cx, cx.text("bucket"), cx.text("name"));
    let mut object = cx.send(&Request::new(Method::Get, &url))?;
    for (name, field) in [
        ("contexts", "contexts"),
        ("event_based_hold", "eventBasedHold"),
        ("retention", "retention"),
        ("temporary_hold", "temporaryHold"),
    ] {
        match cx.expand(name)? {
            _ if !cx.has_change(name) => {}
            // Only null ends a retention.
            value if value.is_empty() && name != "retention" => drop(object.remove(field)),
            value => object.set(field, value),
        }
    }
    let mut request = Request::new(Method::Put, url).with_body(object);
    if cx.has_change("retention") {
        request.set_query("overrideUnlockedRetention", true);
    }
    cx.send(&request).map(drop)
}

#[hook(fields("detect_md5hash", "md5hexhash", "source_md5hash"))]
pub fn note_hashes(cx: &mut Context, object: &mut Json) -> Result<()> {
    if cx.is_data_source() {
        return Ok(());
    }
    cx.set("source_md5hash", cx.text("source_md5hash").to_owned())?;
    cx.set("detect_md5hash", object.text("md5Hash"))?;
    cx.set("md5hexhash", digest_in_hex(object.text("md5Hash"))?)
}

/// The digest of what would be uploaded, unless that is unknown or its file is yet to be written.
fn local_md5(content: &Value, source: &Value) -> Option<String> {
    match (content.as_str(), source.as_str()) {
        ("", path) => md5_of(File::open(path).ok()?).ok(),
        (text, _) => md5_of(text.as_bytes()).ok(),
    }
}

/// `detect_md5hash` holds the object's digest, and so differs from its default until this hides that.
#[hook(sees_unknown)]
pub fn has_same_content(change: &Change) -> bool {
    let value = |name| change.proposed_or_prior(name);
    let own = value("source_md5hash");
    !own.is_known()
        || !own.is_empty()
        || local_md5(value("content"), value("source"))
            .is_some_and(|md5| md5 == change.old.as_str())
}

/// What the API derives from the content is unknown while that changes.
#[hook(fields(
    "content",
    "source",
    "source_md5hash",
    "md5hash",
    "crc32c",
    "generation"
))]
pub fn plan_new_content(_client: &Client, plan: &mut Plan) -> Result<()> {
    let differs = |md5: String| md5 != plan.prior("md5hash").as_str();
    if plan.has_change("source_md5hash")
        || local_md5(plan.get("content"), plan.get("source")).is_some_and(differs)
    {
        for name in ["md5hash", "crc32c", "generation"] {
            plan.set(name, Value::Unknown)?;
        }
    }
    Ok(())
}

fn without_version(key: &str) -> &str {
    key.split("/cryptoKeyVersions").next().unwrap_or(key)
}

/// The API adds the version that it used to the name of a key.
#[hook]
pub fn same_key_in_any_version(change: &Change) -> bool {
    without_version(change.old.as_str()) == change.new.as_str()
}

#[hook(fields("contexts.custom.key"))]
pub fn refuse_repeated_contexts(_client: &Client, plan: &mut Plan) -> Result<()> {
    let mut seen = HashSet::new();
    for entry in plan.get("contexts.0.custom").items() {
        if let Value::String(key) = entry.at("key") {
            ensure!(
                seen.insert(key),
                "two blocks in `contexts` have the key {key:?}"
            );
        }
    }
    Ok(())
}

#[hook]
pub fn send_contexts(_site: &Site, contexts: &Value) -> Result<Json> {
    let entries = contexts.at("0.custom").items();
    let entry = |own: &Value| {
        (
            own.at("key").to_text(),
            json!({"value": own.at("value").as_str()}),
        )
    };
    Ok(match entries {
        [] => Json::Null,
        _ => json!({"custom": Json::from_iter(entries.iter().map(entry))}),
    })
}

/// Reads the keys that state has, in their order. Others may attach their own.
#[hook]
pub fn read_contexts(site: &Site, json: &Json) -> Result<Value> {
    let held = json.at("custom");
    if held.is_empty() || site.current().is_empty() {
        return Ok(Value::Null);
    }
    let entries = site
        .current()
        .at("0.custom")
        .items()
        .iter()
        .filter_map(|known| {
            let key = known.at("key").as_str();
            let mut entry = held.get(key)?.clone();
            entry.set("key", key);
            Some(entry)
        });
    site.flatten(&json!({"custom": Json::from_iter(entries)}))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn content_is_the_same_by_its_digest_or_by_the_users_word() {
        let prior = from_json(&json!({"detect_md5hash": "kAFQmDzST7DWlj99KOF/cg=="}));
        let is_same = |proposed| {
            has_same_content(&Change::at("detect_md5hash", &prior, &from_json(&proposed)))
        };
        assert!(is_same(json!({"content": "abc"})));
        assert!(!is_same(json!({"content": "abd"})));
        assert!(!is_same(json!({"source": "no such file"})));
        assert!(is_same(
            json!({"source": "no such file", "source_md5hash": "1"})
        ));
    }
}
