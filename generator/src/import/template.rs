//! Paths with `{placeholders}`, as API documents write them.

use std::sync::LazyLock;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use regex::Regex;

use crate::model::Part;
use crate::model::template::{parts, placeholder};

const NOT_IN_KEYS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-').remove(b'.');

/// A path, split at its slashes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Template<'d> {
    segments: Vec<Segment<'d>>,
    trailing_slash: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Segment<'d> {
    Literal(&'d str),
    /// A placeholder, and the text around it, as in `v{number}.json`.
    Placeholder {
        before: &'d str,
        name: &'d str,
        after: &'d str,
        /// Whether no slash stands before it, as in OData's `Things({id})`.
        is_attached: bool,
    },
    /// What follows a colon, as in `{id}:resize`.
    Verb(&'d str),
}

/// A placeholder, and the literal segment before it, which usually says what it identifies.
#[derive(Clone, Copy)]
pub(super) struct Placeholder<'d> {
    pub name: &'d str,
    pub collection: Option<&'d str>,
}

impl<'d> Template<'d> {
    /// `None` if its braces do not pair up, or the path is more than a path.
    pub fn parse(path: &'d str) -> Option<Self> {
        if path.contains(['?', '#']) || path.contains(char::is_whitespace) {
            return None;
        }
        let segments = path
            .split('/')
            .filter(|text| !text.is_empty())
            .map(Segment::parse)
            .collect::<Option<Vec<_>>>()?;
        Some(Template {
            segments: segments.concat(),
            trailing_slash: path.ends_with('/'),
        })
    }

    /// The same path, with a verb after a colon at its end as a segment of its own.
    pub fn with_verb(mut self) -> Self {
        let text = match self.segments.last_mut() {
            Some(Segment::Literal(text) | Segment::Placeholder { after: text, .. }) => text,
            _ => return self,
        };
        if let Some((before, verb)) = text.rsplit_once(':').filter(|(_, verb)| !verb.is_empty()) {
            *text = before;
            self.segments.push(Segment::Verb(verb));
        }
        self
    }

    /// The same path, with this text in place of a placeholder that is a whole segment. The last names an object, and stays.
    pub fn with_constant(mut self, placeholder: &str, text: &'d str) -> Self {
        for segment in self.segments.iter_mut().rev().skip(1) {
            if matches!(*segment, Segment::Placeholder { before: "", name, after: "", is_attached: false } if name == placeholder)
            {
                *segment = Segment::Literal(text);
            }
        }
        self
    }

    /// The literal segments after the last placeholder.
    pub fn tail(&self) -> Vec<&'d str> {
        let mut tail = Vec::from_iter(self.segments.iter().rev().map_while(|own| own.literal()));
        tail.reverse();
        tail
    }

    /// The key of the path up to the last placeholder before its last segment: the object that it lies below.
    pub fn owner_key(&self) -> Option<String> {
        let (_, above) = self.segments.split_last()?;
        let last = above.iter().rposition(|own| own.literal().is_none())?;
        Some(key(&above[..=last]))
    }

    /// The key of each object on the path, and then the empty key.
    pub fn object_keys(&self) -> Vec<String> {
        let ends = (0..self.segments.len()).filter(|&at| self.segments[at].literal().is_none());
        let keys = ends.rev().map(|at| key(&self.segments[..=at]));
        keys.chain([String::new()]).collect()
    }

    /// The key of the path without its last segment.
    pub fn parent_key(&self) -> String {
        key(self.segments.split_last().map_or(&[], |(_, above)| above))
    }

    /// How many placeholders the two paths have before they part.
    pub fn placeholders_shared_with(&self, other: &Self) -> usize {
        let pairs = self.segments.iter().zip(&other.segments);
        let shared = pairs.take_while(|(ours, theirs)| ours.literal() == theirs.literal());
        shared.filter(|(own, _)| own.literal().is_none()).count()
    }

    /// Its segments, with `None` for a placeholder, up to each of its placeholders in turn. The empty start comes first.
    pub fn starts(&self) -> impl DoubleEndedIterator<Item = Vec<Option<&'d str>>> {
        let ends = (0..self.segments.len()).filter(|&at| self.segments[at].literal().is_none());
        let start = |at| Vec::from_iter(self.segments[..=at].iter().map(|own| own.literal()));
        [Vec::new()].into_iter().chain(ends.map(start))
    }

    pub fn literals(&self) -> impl DoubleEndedIterator<Item = &'d str> {
        self.segments.iter().filter_map(|segment| segment.literal())
    }

    pub fn placeholders(&self) -> Vec<Placeholder<'d>> {
        let mut previous = None;
        let mut placeholders = Vec::new();
        for segment in &self.segments {
            if let Segment::Placeholder { name, .. } = segment {
                placeholders.push(Placeholder {
                    name,
                    collection: previous,
                });
            }
            previous = segment.literal();
        }
        placeholders
    }

    /// The place of each placeholder, as [`places`] gives it.
    pub fn places(&self) -> impl Iterator<Item = String> {
        // A document's own name for a placeholder may be none that a definition can hold.
        let fields = vec!["field".to_owned(); self.segments.len()];
        places(&self.url(&fields))
            .into_iter()
            .map(|(place, _)| place)
    }

    /// Whether the path ends in a placeholder, and so addresses one item of a collection.
    pub fn is_item(&self) -> bool {
        matches!(self.segments.last(), Some(Segment::Placeholder { .. }))
    }

    /// What the path addresses, whatever its placeholders are called: `/pets/{}`.
    pub fn key(&self) -> String {
        key(&self.segments)
    }

    /// The key of the collection, if this path addresses an item.
    pub fn collection_key(&self) -> Option<String> {
        self.segments
            .split_last()
            .filter(|_| self.is_item())
            .map(|(_, collection)| key(collection))
    }

    /// The collection of an item.
    pub fn parent(mut self) -> Self {
        self.segments.pop();
        self
    }

    pub fn strip_prefix(mut self, literal: &str) -> Option<Self> {
        (self.segments.first() == Some(&Segment::Literal(literal))).then(|| {
            self.segments.remove(0);
            self
        })
    }

    /// The URL of a definition, with the nth placeholder standing for the nth field.
    pub fn url(&self, fields: &[String]) -> String {
        let mut fields = fields.iter().map(String::as_str);
        let mut url = String::new();
        for segment in &self.segments {
            let (separator, text) = match *segment {
                Segment::Literal(text) => ("/", text.to_owned()),
                Segment::Verb(verb) => (":", verb.to_owned()),
                Segment::Placeholder {
                    before,
                    name,
                    after,
                    is_attached,
                } => {
                    let field = placeholder(fields.next().unwrap_or(name));
                    (
                        if is_attached { "" } else { "/" },
                        format!("{before}{field}{after}"),
                    )
                }
            };
            url.extend([if url.is_empty() { "" } else { separator }, &text]);
        }
        url + if self.trailing_slash { "/" } else { "" }
    }
}

/// Adds `key=value` to a URL's query.
pub(super) fn with_query(url: &str, key: &str, value: &str) -> String {
    let separator = if url.contains('?') { '&' } else { '?' };
    format!(
        "{url}{separator}{}={value}",
        utf8_percent_encode(key, NOT_IN_KEYS)
    )
}

/// Text as the value of a query parameter in a definition's URL.
pub(super) fn query_value(text: &str) -> String {
    utf8_percent_encode(text, NOT_IN_KEYS).to_string()
}

/// A document's path or URL with `{}` for each placeholder, as their names mean nothing to an API.
pub(super) fn blanked(text: &str) -> String {
    static PLACEHOLDER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\{+[^{}]*\}+").expect("the pattern is valid"));
    PLACEHOLDER.replace_all(text, "{}").into_owned()
}

/// As [`blanked`], and without the segments that only give a version: `v2`, `v1beta1`, `3.0`, `2024-05-01`.
pub(super) fn unversioned(text: &str) -> String {
    static VERSION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^v?\d+([._-]\d+)*([._-]?(alpha|beta|preview|rc|p)\d*)*$")
            .expect("the pattern is valid")
    });
    let text = blanked(text);
    let is_kept = |&(index, segment): &(usize, &str)| index == 0 || !VERSION.is_match(segment);
    let segments = text.split('/').enumerate().filter(is_kept);
    Vec::from_iter(segments.map(|(_, segment)| segment)).join("/")
}

/// The place of each field in a definition's URL, and the field: `sheds/{}`, or `?key` in the query.
pub(super) fn places(url: &str) -> Vec<(String, String)> {
    let (mut blanked, mut places) = (String::new(), Vec::new());
    for part in parts(url) {
        match part {
            Part::Text(text) => blanked.push_str(text),
            Part::Placeholder { name, .. } => {
                let in_query = blanked.split_once('?').map(|(_, query)| {
                    let pair = query.rsplit('&').next().unwrap_or(query);
                    format!("?{}", pair.trim_end_matches('='))
                });
                blanked.push_str("{}");
                places.push((in_query.unwrap_or_else(|| blanked.clone()), name.to_owned()));
            }
        }
    }
    places
}

/// The place of a query parameter, as [`places`] gives it.
pub(super) fn query_place(key: &str) -> String {
    format!("?{}", utf8_percent_encode(key, NOT_IN_KEYS))
}

/// Some APIs end every path in the format, as in `/pets.json` and `/pets/{id}.json`.
fn key(segments: &[Segment]) -> String {
    let text = |segment: &Segment| match segment {
        Segment::Literal(text) | Segment::Verb(text) => format!("/{text}"),
        Segment::Placeholder {
            is_attached: true, ..
        } => "/{}".to_owned(),
        Segment::Placeholder { before, after, .. } => format!("/{before}{{}}{after}"),
    };
    segments
        .iter()
        .map(text)
        .collect::<String>()
        .trim_end_matches(".json")
        .to_owned()
}

impl<'d> Segment<'d> {
    /// What stands between two slashes.
    fn parse(mut text: &'d str) -> Option<Vec<Self>> {
        let mut segments = Vec::new();
        let keys = text
            .find('(')
            .filter(|at| *at > 0 && text.find('{').is_some_and(|brace| *at < brace));
        if let Some(at) = keys {
            segments.push(Segment::Literal(&text[..at]));
            text = &text[at..];
        }
        while let Some((before, rest)) = text.split_once('{') {
            let (name, rest) = rest.split_once('}')?;
            let after = if rest.contains('{') { "" } else { rest };
            if [before, name, after]
                .iter()
                .any(|part| part.contains(['{', '}']))
            {
                return None;
            }
            segments.push(Segment::Placeholder {
                before,
                name: name.trim_start_matches('+'),
                after,
                is_attached: !segments.is_empty(),
            });
            text = rest;
        }
        match segments.is_empty() {
            true => (!text.contains('}')).then(|| vec![Segment::Literal(text)]),
            false => Some(segments),
        }
    }

    fn literal(self) -> Option<&'d str> {
        match self {
            Segment::Literal(text) | Segment::Verb(text) => Some(text.trim_end_matches(".json")),
            Segment::Placeholder { .. } => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_finds_its_collection_whatever_the_spelling() {
        for (item, collection) in [
            ("/sheds/{shed}/tools/{id}", "/sheds/{id}/tools"),
            ("/tools/{id}/", "/tools/"),
            ("/tools/{id}.json", "/tools.json"),
        ] {
            let (item, collection) = (
                Template::parse(item).unwrap(),
                Template::parse(collection).unwrap(),
            );
            assert_eq!(item.collection_key(), Some(collection.key()));
        }
    }

    #[test]
    fn a_url_keeps_the_spelling_of_the_path() {
        let url = |path| Template::parse(path).unwrap().url(&["tool_id".into()]);
        assert_eq!(url("/tools/{id}/"), "tools/{{tool_id}}/");
        assert_eq!(url("/tools/{id}.json"), "tools/{{tool_id}}.json");
    }

    #[test]
    fn a_place_is_the_same_in_a_document_and_in_its_definition() {
        let path = Template::parse("/sheds/{shed-id}/tools/v{$n}.json").unwrap();
        let url = path.url(&["shed".into(), "number".into()]);
        let url = with_query(&with_query(&url, "page", "1"), "a&b", "{{kind}}");
        let (found, fields): (Vec<_>, Vec<_>) = places(&url).into_iter().unzip();
        assert_eq!(found, ["sheds/{}", "sheds/{}/tools/v{}", "?a%26b"]);
        assert_eq!(fields, ["shed", "number", "kind"]);
        assert_eq!(
            found,
            Vec::from_iter(path.places().chain([query_place("a&b")]))
        );
    }

    #[test]
    fn keys_within_a_segment_are_those_of_an_item() {
        let fields = ["a".to_owned(), "b".to_owned()];
        for (path, key, url) in [
            (
                "/Shelves('{id}')/Books",
                "/Shelves/{}/Books",
                "Shelves('{{a}}')/Books",
            ),
            (
                "/Lines(Order={o},Item={i})",
                "/Lines/{}/{}",
                "Lines(Order={{a}},Item={{b}})",
            ),
            (
                "/disks/{id}:resize",
                "/disks/{}/resize",
                "disks/{{a}}:resize",
            ),
        ] {
            let template = Template::parse(path).unwrap().with_verb();
            assert_eq!(
                (template.key(), template.url(&fields)),
                (key.into(), url.into())
            );
        }
    }

    #[test]
    fn paths_that_a_definition_cannot_hold_are_refused() {
        for path in [
            "/tools/{a{b}}",
            "/tools/{id",
            "/tools?kind={kind}",
            "/tools#sharp",
        ] {
            assert_eq!(Template::parse(path), None, "{path}");
        }
    }
}
