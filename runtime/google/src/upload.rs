//! Media uploads, which carry an object's content beside its JSON, and the digests that go with them.

use std::io::Read;

use aws_lc_rs::digest::{SHA256, digest};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tfsmith_plugin::{ErrorContext, Result};
use tfsmith_rest::{Context, Json, Method, Request};
use url::Url;

/// The most that one request carries, and so that is held in memory. The APIs want a multiple of 256 KiB.
const CHUNK: u64 = 16 << 20;

/// Sends `request`, which goes to an [`upload_url`] and whose body describes an object, with the
/// object's content. An empty `media_type` states none. Gives the object.
pub fn upload(
    cx: &Context,
    mut request: Request,
    media_type: &str,
    mut content: impl Read,
) -> Result<Json> {
    let first = read_chunk(&mut content)?;
    if (first.len() as u64) < CHUNK {
        let (boundary, body) = multipart(&request.body, media_type, &first);
        request.set_query("uploadType", "multipart");
        let framing = format!("multipart/related; boundary={boundary}");
        return cx.send(&request.with_bytes(&framing, body)?);
    }
    request.set_query("uploadType", "resumable");
    if !media_type.is_empty() {
        request.set_header("x-upload-content-type", media_type)?;
    }
    let opened = cx.send_for_reply(&request)?;
    let location = (opened.header("location")).context("the API opened no upload session")?;
    let mut part = Request::new(Method::Post, session_url(&request.url, location)?);
    part.headers = request.headers;
    // Otherwise each part but the last is answered with a 308 that is no redirect.
    part.set_header("x-guploader-no-308", "yes")?;

    let (mut chunk, mut start) = (first, 0);
    loop {
        // As in the official provider, the time limit holds for each part.
        let _waiting = cx.begin_wait();
        let (next, end) = (read_chunk(&mut content)?, start + chunk.len());
        let total = match next.is_empty() {
            true => end.to_string(),
            false => "*".to_owned(),
        };
        part.set_header(
            "content-range",
            &format!("bytes {start}-{}/{total}", end - 1),
        )?;
        let reply = cx.send(&part.clone().with_bytes(media_type, chunk)?)?;
        if next.is_empty() {
            return Ok(reply);
        }
        (chunk, start) = (next, end);
    }
}

/// The address at which an API takes the uploads for the collection at `path`.
/// `root` is the path of the API's usual base URL, which a custom endpoint does not change for uploads.
pub fn upload_url(cx: &Context, root: &str, path: &str) -> Result<String> {
    let base = Url::parse(&cx.base_url()).context("the API's address is not valid")?;
    Ok(base.join(&format!("/upload/{root}/{path}"))?.into())
}

fn read_chunk(content: &mut impl Read) -> Result<Vec<u8>> {
    let mut chunk = Vec::new();
    (content.take(CHUNK).read_to_end(&mut chunk)).context("cannot read the content")?;
    Ok(chunk)
}

/// Credentials go with each part, so the session stays at the host that opened it.
fn session_url(opener: &str, location: &str) -> Result<String> {
    let mut url = Url::parse(opener)?;
    let session = (url.join(location)).context("the upload session's address is not valid")?;
    url.set_path(session.path());
    url.set_query(session.query());
    Ok(url.into())
}

/// The boundary and the body. No content can hold its own digest, so that makes a safe boundary.
fn multipart(object: &Json, media_type: &str, content: &[u8]) -> (String, Vec<u8>) {
    let boundary = hexadecimal(digest(&SHA256, content).as_ref());
    let header = match media_type {
        "" => String::new(),
        _ => format!(
            "Content-Type: {}\r\n",
            media_type.replace(['\r', '\n'], " ")
        ),
    };
    let head = format!(
        "--{boundary}\r\nContent-Type: application/json\r\n\r\n{object}\r\n--{boundary}\r\n{header}\r\n"
    );
    let tail = format!("\r\n--{boundary}--\r\n");
    (
        boundary,
        [head.as_bytes(), content, tail.as_bytes()].concat(),
    )
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The MD5 digest of some content, in base64 as the APIs give it.
pub fn md5_of(mut content: impl Read) -> Result<String> {
    let mut state = md5::Context::new();
    std::io::copy(&mut content, &mut state)?;
    Ok(BASE64_STANDARD.encode(*state.finalize()))
}

/// A digest in base64, as hexadecimal digits.
pub fn digest_in_hex(base64: &str) -> Result<String> {
    let bytes = (BASE64_STANDARD.decode(base64)).context("the digest is not in base64")?;
    Ok(hexadecimal(&bytes))
}

/// The SHA-256 digest by which an API knows a customer's key. Both are in base64.
pub fn key_digest(key: &str) -> Result<String> {
    let bytes = (BASE64_STANDARD.decode(key).ok()).context("the key is not in base64")?;
    Ok(BASE64_STANDARD.encode(digest(&SHA256, &bytes)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn bytes_that_are_no_text_go_into_the_second_part_as_they_are() {
        let (boundary, body) = multipart(&json!({"a": 1}), "", b"\xff\0");
        let start = format!(
            "--{boundary}\r\nContent-Type: application/json\r\n\r\n{{\"a\":1}}\r\n--{boundary}\r\n\r\n"
        );
        let end = format!("\r\n--{boundary}--\r\n");
        assert_eq!(body, [start.as_bytes(), b"\xff\0", end.as_bytes()].concat());
    }

    #[test]
    fn a_session_stays_at_the_host_that_opened_it() {
        let url = session_url("https://a.example/o?x=1", "https://b.example/s?id=7");
        assert_eq!(url.unwrap(), "https://a.example/s?id=7");
    }

    #[test]
    fn digests_are_those_of_the_standards() {
        let md5 = md5_of(&b"abc"[..]).unwrap();
        assert_eq!(
            digest_in_hex(&md5).unwrap(),
            "900150983cd24fb0d6963f7d28e17f72"
        );
        let sha256 = digest_in_hex(&key_digest("YWJj").unwrap()).unwrap();
        assert!(sha256.starts_with("ba7816bf8f01cfea"));
    }
}
