//! How a field behaves, which Google states in the words that open its description.

use std::sync::LazyLock;

use regex::Regex;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Markers {
    pub required: bool,
    pub output: bool,
    pub input_only: bool,
    pub immutable: bool,
    pub deprecated: bool,
    pub unordered: bool,
}

/// `Output only.` in most APIs, `[Output Only]` in the oldest.
static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    let words = "required|optional|(?:output|input|read)[ -]only|immutable|identifier|deprecated|unordered list";
    Regex::new(&format!(
        r"(?i)^\s*(?:[\[(]({words})[\])][.:]?|({words})[.:])"
    ))
    .expect("the pattern is valid")
});

impl Markers {
    /// Takes the markers off the front of a description.
    pub fn split(description: &str) -> (Self, &str) {
        let mut markers = Self::default();
        let mut rest = description;
        while let Some(found) = MARKER.captures(rest) {
            let (whole, [word]) = found.extract();
            match word.to_lowercase().replace('-', " ").as_str() {
                "required" => markers.required = true,
                "output only" | "read only" => markers.output = true,
                "input only" => markers.input_only = true,
                "immutable" => markers.immutable = true,
                "deprecated" => markers.deprecated = true,
                "unordered list" => markers.unordered = true,
                _ => {}
            }
            rest = &rest[whole.len()..];
        }
        (markers, rest.trim())
    }

    pub fn or(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours || theirs)
    }

    pub fn and(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours && theirs)
    }

    fn combine(self, other: Self, both: fn(bool, bool) -> bool) -> Self {
        Markers {
            required: both(self.required, other.required),
            output: both(self.output, other.output),
            input_only: both(self.input_only, other.input_only),
            immutable: both(self.immutable, other.immutable),
            deprecated: both(self.deprecated, other.deprecated),
            unordered: both(self.unordered, other.unordered),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_stack_and_leave_the_description() {
        let expected = Markers {
            input_only: true,
            immutable: true,
            ..Markers::default()
        };
        assert_eq!(
            Markers::split("Optional. Input only. Immutable. The seed."),
            (expected, "The seed.")
        );
    }

    #[test]
    fn brackets_mark_too() {
        let expected = Markers {
            output: true,
            ..Markers::default()
        };
        assert_eq!(
            Markers::split("[Output Only] The age."),
            (expected, "The age.")
        );
    }

    #[test]
    fn a_sentence_is_not_a_marker() {
        for text in [
            "Required if the kiln is lit.",
            "The age. Output only.",
            "Immutable tags stay.",
        ] {
            assert_eq!(Markers::split(text), (Markers::default(), text));
        }
    }
}
