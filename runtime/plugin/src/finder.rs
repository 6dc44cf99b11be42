//! Finds secrets in a text, however it quotes them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use regex::Regex;

/// What stands for a secret.
pub const HIDDEN: &str = "(sensitive value)";

/// A secret of this length is hidden even inside a word. A shorter one could be there by chance.
const DISTINCT_LENGTH: usize = 8;

/// A word of this length is hidden even without the rest of its secret, as a line of a key is.
const TELLING_LENGTH: usize = 20;

/// Secrets by how they start, so that a list with thousands of them takes no quadratic time.
#[derive(Default)]
pub struct Finder {
    distinct: HashMap<Vec<u8>, Vec<String>>,
    short: Vec<String>,
    /// The words of each. They are matched one by one, so it makes no difference how the
    /// characters between them are escaped.
    readings: HashMap<String, Vec<Vec<String>>>,
    /// Those that can hold a telling word, one a line.
    long: String,
    has_non_ascii: bool,
}

impl Finder {
    pub(crate) fn new<'s>(secrets: impl Iterator<Item = &'s str>) -> Self {
        let mut finder = Self::default();
        for secret in secrets.filter(|secret| !secret.trim().is_empty()) {
            finder.add(secret);
            if secret.len() >= DISTINCT_LENGTH / 2 {
                finder.add(&BASE64_STANDARD_NO_PAD.encode(secret));
            }
        }
        finder
    }

    /// Where secrets stand in a text. The places may overlap.
    pub fn places(&self, text: &str) -> Vec<Range<usize>> {
        static ESCAPES: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?:{ESCAPE}){{2,}}")));
        let mut places = self.verbatim(text);
        let words = words(text);
        for (index, word) in words.iter().enumerate() {
            for reading in self.readings.get(word.text).into_iter().flatten() {
                let run = words.get(index..index + reading.len()).unwrap_or_default();
                if run.iter().map(|word| word.text).eq(reading) {
                    places.extend(run.last().map(|last| word.place.start..last.place.end));
                }
            }
            if word.text.len() >= TELLING_LENGTH && self.long.contains(word.text) {
                places.push(word.place.clone());
            }
        }
        if self.has_non_ascii {
            places.extend(ESCAPES.find_iter(text).map(|escapes| escapes.range()));
        }
        places
    }

    fn verbatim(&self, text: &str) -> Vec<Range<usize>> {
        let is_in_word = |place: &Range<usize>| {
            let neighbours = [
                text[..place.start].chars().next_back(),
                text[place.end..].chars().next(),
            ];
            neighbours.into_iter().flatten().any(char::is_alphanumeric)
        };
        let short = (self.short.iter()).flat_map(|secret| text.match_indices(secret));
        let mut places: Vec<_> = short
            .map(|(start, secret)| start..start + secret.len())
            .filter(|place| !is_in_word(place))
            .collect();
        for (start, window) in text.as_bytes().windows(DISTINCT_LENGTH).enumerate() {
            let found = (self.distinct.get(window).into_iter().flatten())
                .filter(|secret| text.as_bytes()[start..].starts_with(secret.as_bytes()));
            places.extend(found.map(|secret| start..start + secret.len()));
        }
        places
    }

    fn add(&mut self, secret: &str) {
        match secret.as_bytes().get(..DISTINCT_LENGTH) {
            Some(start) => self.distinct.entry(start.to_vec()).or_default(),
            None => &mut self.short,
        }
        .push(secret.to_owned());
        if secret.len() >= TELLING_LENGTH {
            self.long.extend([secret, "\n"]);
        }
        self.has_non_ascii |= !secret.is_ascii();

        // What looks like an escape in a secret may be quoted as one, or as its characters.
        let plain = secret.split(|c: char| !c.is_ascii_alphanumeric());
        let mut readings: Vec<Vec<String>> = vec![
            (plain.filter(|word| !word.is_empty()).map(str::to_owned)).collect(),
            words(secret).iter().map(|word| word.text.into()).collect(),
        ];
        readings.dedup();
        for reading in readings {
            if let Some(first) = reading.first() {
                self.readings
                    .entry(first.clone())
                    .or_default()
                    .push(reading);
            }
        }
    }
}

/// The text with [`HIDDEN`] in each of these places, which lie between its characters.
pub fn cover(text: &str, mut places: Vec<Range<usize>>) -> String {
    places.sort_unstable_by_key(|place| place.start);
    let mut shown = String::new();
    let mut end = None;
    for place in places {
        if end.is_none_or(|end| place.start > end) {
            shown += &text[end.unwrap_or(0)..place.start];
            shown += HIDDEN;
        }
        end = end.max(Some(place.end));
    }
    shown + &text[end.unwrap_or(0)..]
}

/// A run of ASCII letters and digits, which no way of quoting changes.
struct Word<'t> {
    text: &'t str,
    place: Range<usize>,
}

/// What a character becomes in a URL, in JSON, in a program's string or in HTML.
const ESCAPE: &str = r"%[[:xdigit:]]{2}|\\+(?:u[[:xdigit:]]{4}|u\{[[:xdigit:]]+\}|x[[:xdigit:]]{2}|[nrt])|&\#?[[:alnum:]]{1,8};";

fn words(text: &str) -> Vec<Word<'_>> {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("{ESCAPE}|[[:alnum:]]+")));
    let pieces = PIECE.find_iter(text).map(|piece| Word {
        text: piece.as_str(),
        place: piece.range(),
    });
    pieces
        .filter(|piece| piece.text.as_bytes()[0].is_ascii_alphanumeric())
        .collect()
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}
