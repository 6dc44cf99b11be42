//! Creates that carry an object's content beside its JSON.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use http::HeaderMap;
use http::header::CONTENT_TYPE;
use regex::bytes::Regex;
use serde_json::{Value as Json, json};
use tfsmith_model::api::Upload;

use super::call::{Answer, Call, Refusal};
use crate::json;

/// A `multipart/related` body of two parts, as JSON that says the same whatever the boundary.
pub(super) fn parse(headers: &HeaderMap, body: &[u8]) -> Option<Json> {
    let framing = headers.get(CONTENT_TYPE)?.to_str().ok()?;
    let (_, boundary) = (framing.strip_prefix("multipart/related")?).split_once("boundary=")?;
    let boundary = regex::escape(boundary.trim_matches('"'));
    let part = r"\r\n((?:[^\r\n]+\r\n)*)\r\n(.*?)\r\n";
    let layout = format!("(?s-u)^--{boundary}{part}--{boundary}{part}--{boundary}--");
    let (_, [_, object, head, content]) = Regex::new(&layout).ok()?.captures(body)?.extract();
    let head = String::from_utf8_lossy(head);
    let media_type = (head.lines().filter_map(|line| line.split_once(':')))
        .find_map(|(name, value)| (name == CONTENT_TYPE).then_some(value.trim()));
    Some(json!({
        "object": serde_json::from_slice::<Json>(object).ok()?,
        "content": {"type": media_type, "md5": BASE64_STANDARD.encode(*md5::compute(content))},
    }))
}

/// Adds to a new object what the server learns from its content.
pub(super) fn describe(upload: &Upload, call: &Call, object: &mut Json) -> Answer<()> {
    let content = json::get(&call.request.body, "content")
        .ok_or_else(|| Refusal::invalid("the body is no upload"))?;
    if let Some(name) = &upload.md5 {
        object[name] = content["md5"].clone();
    }
    if let Some(name) = &upload.media_type
        && object[name].is_null()
    {
        json::set(object, &[name], json::get(content, "type").cloned());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upload_is_its_object_and_the_type_and_digest_of_its_content() {
        let framing = "multipart/related; boundary=b".parse().unwrap();
        let headers = HeaderMap::from_iter([(CONTENT_TYPE, framing)]);
        let body = b"--b\r\n\r\n{}\r\n--b\r\nContent-Type: a/b\r\n\r\n\xff\r\n--b--\r\n";
        let content = json!({"type": "a/b", "md5": "AFlP1PQrpD/BygQnoFdilQ=="});
        assert_eq!(
            parse(&headers, body),
            Some(json!({"object": {}, "content": content}))
        );
        assert_eq!(parse(&headers, b"{}"), None);
    }
}
