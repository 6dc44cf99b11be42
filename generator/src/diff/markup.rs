//! Puts text from definitions into a report so that it stays text, in a terminal and on GitHub.

use std::fmt::Display;
use std::sync::LazyLock;

use regex::Regex;

/// A code span, on one line. Nothing in it is a link, a mention or markup.
pub(super) fn code(text: impl Display) -> String {
    let text = one_line(&text.to_string());
    let longest_ticks = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let ticks = "`".repeat(longest_ticks + 1);
    // Markdown takes one space off each end, if both have one.
    let needs_room =
        longest_ticks > 0 || text.is_empty() || text.starts_with(' ') && text.trim() != "";
    let room = if needs_room { " " } else { "" };
    format!("{ticks}{room}{text}{room}{ticks}")
}

/// Each text as code, in the form of a list.
pub(super) fn codes(texts: &[impl Display]) -> String {
    listed(&Vec::from_iter(texts.iter().map(code)))
}

/// Such as `a, b and c`.
pub(super) fn listed(parts: &[impl AsRef<str>]) -> String {
    match &Vec::from_iter(parts.iter().map(AsRef::as_ref))[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        only => only.concat(),
    }
}

/// Plain words as they are, and anything else as code: no backslash stops a mention or a link.
pub(super) fn prose(text: &str) -> String {
    // GitHub links `GH-1`, a tracker's keys of the same form, and a commit's hash.
    static LINKED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)://|www\.|[a-z]-\d|\b[0-9a-f]{7,40}\b").expect("the pattern is valid")
    });
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_plain = |word: &str| {
        word.chars()
            .all(|c| c.is_alphanumeric() || ".,;:!?'\"()/-".contains(c))
            && !word.trim_start_matches(['(', '\'', '"']).starts_with(':')
            && !LINKED.is_match(word)
    };
    if text.split(' ').all(is_plain) {
        text
    } else {
        code(text)
    }
}

/// With control characters spelled out.
pub(super) fn one_line(text: &str) -> String {
    let mut line = String::new();
    for character in text.chars() {
        if character.is_control() {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Parser};

    use super::*;

    #[test]
    fn code_reads_back_as_the_text() {
        for text in ["a", "a`b", "`", "``<b>` @all", " a ", " a", "a\\", "[x](y)"] {
            let markdown = code(text);
            let inner: Vec<_> = Parser::new(&markdown).skip(1).collect();
            assert_eq!(inner[0], Event::Code(text.into()), "{markdown}");
            assert_eq!(inner.len(), 2, "{markdown}");
        }
        assert_eq!(code("a\n# b\u{1b}"), r"`a\n# b\u{1b}`");
    }

    #[test]
    fn only_plain_words_stay_outside_code() {
        assert_eq!(prose("It's gone\n(for good)."), "It's gone (for good).");
        for text in [
            "ask @all",
            "see #1",
            "see GH-1",
            "(gh-12)",
            "since a5c3785",
            "~~no~~",
            "https://a.test",
            "<b>",
            "a :tada:",
            "$x$",
        ] {
            assert_eq!(prose(text), format!("`{text}`"));
        }
    }
}
