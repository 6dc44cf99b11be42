//! Texts that a regular expression matches.

use regex_syntax::hir::{Class, Hir, HirKind};
use tfsmith_model::pattern::translate;

/// Some matches, the short and plain ones first. Assertions are passed over, so one may not match.
pub(super) fn examples(pattern: &str) -> impl Iterator<Item = String> + use<> {
    let hir = regex_syntax::parse(&translate(pattern)).ok();
    let shapes = [3, 1, 0, 8, 24].into_iter();
    let shapes = shapes.flat_map(|repeats| (0..4).map(move |pick| (repeats, pick)));
    shapes.filter_map(move |(repeats, pick)| {
        let mut text = String::new();
        write(hir.as_ref()?, repeats, pick, &mut text);
        Some(text)
    })
}

/// Repeats each part as near to `repeats` times as it allows, and takes choice `pick` of each.
fn write(hir: &Hir, repeats: u32, pick: usize, text: &mut String) {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => {}
        HirKind::Literal(literal) => text.push_str(&String::from_utf8_lossy(&literal.0)),
        HirKind::Class(class) => text.extend(member(class, pick)),
        HirKind::Repetition(repetition) => {
            let count = repeats
                .min(repetition.max.unwrap_or(u32::MAX))
                .max(repetition.min);
            (0..count).for_each(|_| write(&repetition.sub, repeats, pick, text));
        }
        HirKind::Capture(capture) => write(&capture.sub, repeats, pick, text),
        HirKind::Concat(parts) => parts
            .iter()
            .for_each(|part| write(part, repeats, pick, text)),
        HirKind::Alternation(choices) => write(&choices[pick % choices.len()], repeats, pick, text),
    }
}

fn member(class: &Class, pick: usize) -> Option<char> {
    let ranges: Vec<(char, char)> = match class {
        Class::Unicode(class) => class
            .iter()
            .map(|range| (range.start(), range.end()))
            .collect(),
        Class::Bytes(class) => (class.iter())
            .map(|range| (range.start().into(), range.end().into()))
            .collect(),
    };
    let holds = |c: &char| ranges.iter().any(|(start, end)| (start..=end).contains(&c));
    let plain = ('a'..='z')
        .chain('1'..='9')
        .chain('A'..='Z')
        .chain('!'..='~');
    let members: Vec<_> = plain.filter(holds).take(pick + 1).collect();
    members
        .last()
        .copied()
        .or(ranges.first().map(|(start, _)| *start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_classes_counts_and_choices() {
        let found: Vec<_> = examples(r"^(eu|us)-[A-Z]{2}\d+$").take(2).collect();
        assert_eq!(found, ["eu-AA111", "us-BB222"]);
    }

    #[test]
    fn reads_gos_syntax() {
        assert_eq!(examples(r"^{[\w-.]}$").next().unwrap(), "{a}");
    }

    #[test]
    fn a_broken_pattern_has_no_examples() {
        assert_eq!(examples("(").count(), 0);
    }
}
