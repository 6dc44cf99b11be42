/* Copied by tfsmith. Edit overrides/storage/hooks/media_type.rs instead. */ //! The media type that content's first bytes suggest, by the patterns of WHATWG's MIME Sniffing standard.

/// How many bytes count.
pub(super) const SNIFFED: u64 = 512;

const TEXT: &str = "text/plain; charset=utf-8";

/// What a page may start with, after `<` and in any case.
const TAGS: [&str; 17] = [
    "!doctype html",
    "html",
    "head",
    "script",
    "iframe",
    "h1",
    "div",
    "font",
    "table",
    "a",
    "style",
    "title",
    "b",
    "body",
    "br",
    "p",
    "!--",
];

/// What content starts with. A `?` stands for any byte.
const SIGNATURES: &[(&[u8], &str)] = &[
    (b"%PDF-", "application/pdf"),
    (b"%!PS-Adobe-", "application/postscript"),
    (b"\xfe\xff??", "text/plain; charset=utf-16be"),
    (b"\xff\xfe??", "text/plain; charset=utf-16le"),
    (b"\xef\xbb\xbf?", TEXT),
    (b"\0\0\x01\0", "image/x-icon"),
    (b"\0\0\x02\0", "image/x-icon"),
    (b"BM", "image/bmp"),
    (b"GIF87a", "image/gif"),
    (b"GIF89a", "image/gif"),
    (b"RIFF????WEBPVP", "image/webp"),
    (b"\x89PNG\r\n\x1a\n", "image/png"),
    (b"\xff\xd8\xff", "image/jpeg"),
    (b"FORM????AIFF", "audio/aiff"),
    (b"ID3", "audio/mpeg"),
    (b"OggS\0", "application/ogg"),
    (b"MThd\0\0\0\x06", "audio/midi"),
    (b"RIFF????AVI ", "video/avi"),
    (b"RIFF????WAVE", "audio/wave"),
    (b"\x1a\x45\xdf\xa3", "video/webm"),
    (
        b"??????????????????????????????????LP",
        "application/vnd.ms-fontobject",
    ),
    (b"\0\x01\0\0", "font/ttf"),
    (b"OTTO", "font/otf"),
    (b"ttcf", "font/collection"),
    (b"wOFF", "font/woff"),
    (b"wOF2", "font/woff2"),
    (b"\x1f\x8b\x08", "application/x-gzip"),
    (b"PK\x03\x04", "application/zip"),
    (b"Rar!\x1a\x07\0", "application/x-rar-compressed"),
    (b"Rar!\x1a\x07\x01\0", "application/x-rar-compressed"),
    (b"\0asm", "application/wasm"),
];

pub(super) fn media_type_of(start: &[u8]) -> &'static str {
    let markup = start.trim_ascii_start();
    let fits = |pattern: &[u8]| {
        start.len() >= pattern.len()
            && (pattern.iter().zip(start)).all(|(wanted, own)| wanted == own || *wanted == b'?')
    };
    let is_binary = |byte: &u8| *byte < b' ' && !b"\t\n\x0c\r\x1b".contains(byte);
    match SIGNATURES.iter().find(|(pattern, _)| fits(pattern)) {
        _ if is_page(markup) => "text/html; charset=utf-8",
        _ if markup.starts_with(b"<?xml") => "text/xml; charset=utf-8",
        _ if is_mp4(start) => "video/mp4",
        Some((_, media_type)) => media_type,
        None if start.iter().any(is_binary) => "application/octet-stream",
        None => TEXT,
    }
}

fn is_page(markup: &[u8]) -> bool {
    let first = (markup.strip_prefix(b"<"))
        .map(<[u8]>::to_ascii_lowercase)
        .unwrap_or_default();
    (TAGS.iter()).any(|tag| matches!(first.strip_prefix(tag.as_bytes()), Some([b' ' | b'>', ..])))
}

/// The first box is a list of brands, of which the second word is a version.
fn is_mp4(start: &[u8]) -> bool {
    let size = start
        .first_chunk()
        .map_or(0, |size| u32::from_be_bytes(*size) as usize);
    let words = (start.get(4..size))
        .and_then(|own| own.strip_prefix(b"ftyp"))
        .unwrap_or_default();
    let mut brands = words.chunks(4).enumerate().filter(|(index, _)| *index != 1);
    size.is_multiple_of(4) && brands.any(|(_, brand)| brand.starts_with(b"mp4"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_bytes_tell_the_type() {
        for (start, media_type) in [
            (&b"\n <!DOCTYPE HTML>"[..], "text/html; charset=utf-8"),
            (b"<article>", TEXT),
            (b"{\"a\": 1}", TEXT),
            (b"", TEXT),
            (b"PK\x03\x04\x14", "application/zip"),
            (b"RIFF\x01\0\0\0WAVE", "audio/wave"),
            (b"\0\0\0\x14ftypisom\0\0\0\0mp41", "video/mp4"),
            (b"\x01\x02", "application/octet-stream"),
        ] {
            assert_eq!(media_type_of(start), media_type);
        }
    }
}
