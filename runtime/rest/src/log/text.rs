//! Secrets in a URL, a form or free text. All are looked for before any is covered, since covering
//! one could break up another.

use std::ops::Range;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use regex::Regex;
use serde_json::Deserializer;
use tfsmith_plugin::{Finder, Secrets, cover};

use super::body::learn;
use super::names::{Names, Verdict};
use super::words::{is_ambiguous, is_metadata, is_position, looks_random};
use crate::Json;

type Places = Vec<Range<usize>>;

/// From this length on, a key that holds a secret does not hold it by chance.
const DISTINCT_LENGTH: usize = 8;

/// A segment of a path that is this long and has letters of both cases is a key, and no id.
const TICKET_LENGTH: usize = 40;

/// Secrets that are known by their form. The last group that takes part is the secret.
static FORMS: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"(?s:(-----BEGIN [A-Z ]*PRIVATE KEY.*?(?:-----END [A-Z ]*-----|\z)))",
        r"(eyJ[[:word:]-]{8,}\.[[:word:]-]*\.[[:word:].-]*)",
        r"(?:Bearer|Basic) +([[:word:].~+/-]*[0-9=][[:word:].~+/=-]*|[[:word:].~+/-]{16,})",
    ];
    pattern(&forms.join("|"))
});

static URL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"[[:alnum:]]://[^\s"<>]+|/[^\s"<>?]*\?[^\s"<>]+"#));

/// A name, what follows it in JSON, YAML, XML or a program's output, and the quote that opens its value.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"([[:word:].-]+)(?:\\*["']|&quot;|&#34;)? *(=>|[:=>])\s*(\\*["']|&quot;|&#34;)?"#)
});

pub(super) struct Mask<'a> {
    names: &'a Names,
    values: Finder,
}

impl<'a> Mask<'a> {
    pub fn new(names: &'a Names, values: Finder) -> Self {
        Self { names, values }
    }

    pub fn url(&self, url: &str) -> String {
        // A number in an address is no secret, even if one is spelt like it.
        let host = authority(url);
        let is_numeric = !url[host.clone()].contains(char::is_alphabetic);
        let mut places = self.by_value_or_form(url);
        places.retain(|place| {
            !(is_numeric && place.end <= host.end && place.len() < DISTINCT_LENGTH)
        });
        places.extend(self.in_url(url));
        cover(url, places)
    }

    pub fn form(&self, form: &str) -> String {
        let mut places = self.by_value_or_form(form);
        places.extend(self.in_pairs(form, 0));
        cover(form, places)
    }

    pub fn text(&self, text: &str) -> String {
        let mut places = self.in_text(text);
        if decoded(text).is_some_and(|plain| !self.in_text(&plain).is_empty()) {
            places.push(0..text.len());
        }
        cover(text, places)
    }

    /// A key of an object, in which a short secret is more likely a word of the API's own.
    pub fn key(&self, key: String) -> String {
        let mut places = self.by_value_or_form(&key);
        places.retain(|place| place.len() >= DISTINCT_LENGTH.min(key.len()));
        cover(&key, places)
    }

    /// Whether a number is a secret, apart from its sign.
    pub fn is_secret(&self, number: &str) -> bool {
        let length = number.trim_start_matches('-').trim_end_matches(".0").len();
        (self.values.places(number).iter()).any(|place| place.len() >= length)
    }

    fn by_value_or_form(&self, text: &str) -> Places {
        let forms = FORMS
            .captures_iter(text)
            .filter_map(|found| found.iter().flatten().last());
        let mut places = self.values.places(text);
        places.extend(forms.map(|secret| secret.range()));
        places
    }

    fn in_text(&self, text: &str) -> Places {
        let mut places = self.by_value_or_form(text);
        for url in URL.find_iter(text) {
            places.extend(
                self.in_url(url.as_str())
                    .into_iter()
                    .map(|own| shifted(own, url.start())),
            );
        }
        let mut from = 0;
        while let Some(label) = LABEL.captures_at(text, from) {
            from = label.get_match().end();
            if matches!(
                self.names.judge(&label[1], &[]),
                Verdict::Secret | Verdict::Suspect
            ) {
                let closing = label.get(3).map(|quote| quote.as_str());
                let closing = closing.or((&label[2] == ">").then_some("<"));
                let is_line = text[..label.get_match().start()]
                    .trim_end_matches(' ')
                    .ends_with('\n');
                let length = value_length(&text[from..], closing, is_line);
                places.extend((length > 0).then_some(from..from + length));
                from += length;
            }
        }
        places
    }

    fn in_url(&self, url: &str) -> Places {
        let (host, query) = (authority(url), query_start(url));
        let mut places = self.in_pairs(&url[query..], query);
        places.extend(
            url[host.clone()]
                .rfind('@')
                .map(|at| host.start..host.start + at),
        );
        let is_ticket = |segment: &str| {
            segment.len() >= TICKET_LENGTH
                && looks_random(segment)
                && segment.contains(char::is_uppercase)
                && segment.contains(char::is_lowercase)
        };
        let segments = pieces(&url[host.end..query], &['/', '?']).filter(|(_, own)| is_ticket(own));
        places.extend(segments.map(|(start, own)| shifted(start..start + own.len(), host.end)));
        places
    }

    /// The values of a query or a form, which starts at `offset` of its text.
    fn in_pairs(&self, text: &str, offset: usize) -> Places {
        let is_secret = |pair: &Pair| {
            let (name, value) = (&pair.name, &pair.value);
            // A signed URL may call its signature anything.
            let is_unexplained = self.names.judge(name, &[]) == Verdict::Unknown
                && !(is_metadata(name) || is_position(name));
            let base64 = decoded(value).unwrap_or_default();
            pair.is_named_secret(self.names)
                || (is_unexplained
                    && (looks_random(value) || matches!(name.as_str(), "key" | "code")))
                || (is_ambiguous(name) && looks_random(value))
                || [value, &base64].iter().any(|own| self.holds_secret(own))
        };
        let secrets = pairs(text).filter(is_secret);
        secrets.map(|pair| shifted(pair.place, offset)).collect()
    }

    /// The same search without that for URLs, which would have no end in a URL of URLs.
    fn holds_secret(&self, value: &str) -> bool {
        let is_named = |name: &str| {
            matches!(
                self.names.judge(name, &[]),
                Verdict::Secret | Verdict::Suspect
            )
        };
        !self.by_value_or_form(value).is_empty()
            || value[authority(value)].contains('@')
            || LABEL.captures_iter(value).any(|label| is_named(&label[1]))
    }
}

/// A field of a query or a form.
struct Pair {
    name: String,
    value: String,
    /// Where the value stands, as it is escaped.
    place: Range<usize>,
}

impl Pair {
    fn is_named_secret(&self, names: &Names) -> bool {
        let path = self.name.split(['[', ']']).filter(|own| !own.is_empty());
        let path = Vec::from_iter(path.map(str::to_owned));
        let is_described = path.last().is_some_and(|last| is_metadata(last));
        (0..path.len()).any(|index| match names.judge(&path[index], &path[..index]) {
            Verdict::Secret => true,
            Verdict::Suspect => !is_described,
            Verdict::Ordinary | Verdict::Unknown => false,
        })
    }
}

pub(super) fn learn_from_url(url: &str, names: &Names, learned: &mut Secrets) {
    learn_from_pairs(&url[query_start(url)..], names, learned);
}

pub(super) fn learn_from_pairs(text: &str, names: &Names, learned: &mut Secrets) {
    let secrets = pairs(text).filter(|pair| pair.is_named_secret(names));
    secrets.for_each(|pair| learn(&pair.value, learned));
}

/// The text that some base64 stands for, in either alphabet.
pub(super) fn decoded(text: &str) -> Option<String> {
    let standard = text
        .trim_end()
        .trim_end_matches('=')
        .replace('-', "+")
        .replace('_', "/");
    let bytes = BASE64_STANDARD_NO_PAD.decode(standard.replace(['\r', '\n'], ""));
    String::from_utf8(bytes.ok()?).ok()
}

fn pairs(text: &str) -> impl Iterator<Item = Pair> {
    let unescaped = |own: &str| crate::unescape(&own.replace('+', " "));
    pieces(text, &['&', '#']).filter_map(move |(start, pair)| {
        let (name, value) = pair.split_once('=').unwrap_or(("", pair));
        (!value.is_empty()).then(|| Pair {
            name: unescaped(name),
            value: unescaped(value),
            place: start + pair.len() - value.len()..start + pair.len(),
        })
    })
}

/// What lies between these ASCII characters, and where each piece starts.
fn pieces<'t>(text: &'t str, gaps: &'t [char]) -> impl Iterator<Item = (usize, &'t str)> {
    text.split(gaps).scan(0, |next, piece| {
        Some((std::mem::replace(next, *next + piece.len() + 1), piece))
    })
}

/// Where a URL has its user, host and port. One that is only a path has them nowhere.
fn authority(url: &str) -> Range<usize> {
    let address = &url[..query_start(url)];
    let Some(start) = address.find("://").map(|at| at + "://".len()) else {
        return 0..0;
    };
    start
        ..address[start..]
            .find(['/', '?', '#'])
            .map_or(address.len(), |length| start + length)
}

fn query_start(url: &str) -> usize {
    url.find(['?', '#']).map_or(url.len(), |at| at + 1)
}

/// How much of `rest` a value takes. One whose end is in doubt takes all.
fn value_length(rest: &str, closing: Option<&str>, is_line: bool) -> usize {
    let end = match closing {
        Some(closing) => {
            (rest.match_indices(closing).map(|(at, _)| at)).find(|at| !rest[..*at].ends_with('\\'))
        }
        None if rest.starts_with(['{', '[']) => {
            let mut values = Deserializer::from_str(rest).into_iter::<Json>();
            values
                .next()
                .and_then(Result::ok)
                .map(|_| values.byte_offset())
        }
        // A block of YAML, or a collection as Go prints it.
        None if rest.starts_with(['|', '>']) || rest.starts_with("map[") => None,
        None if is_line => rest.find('\n'),
        None => rest.find(|c: char| c.is_whitespace() || c == '&'),
    };
    end.unwrap_or(rest.len())
}

fn shifted(place: Range<usize>, offset: usize) -> Range<usize> {
    place.start + offset..place.end + offset
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}
