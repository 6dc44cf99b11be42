//! Readable texts that follow a regular expression.

use regex_syntax::hir::{Class, Hir, HirKind};

use crate::model::pattern::translate;

/// No page is the better for a longer text.
const MAX_LENGTH: usize = 256;
const WORDS: [&str; 3] = ["example", "1234567890", "EXAMPLE"];

/// Texts of many lengths, the most readable first. Assertions are passed over, so one may not match.
pub(super) fn texts(pattern: &str) -> impl Iterator<Item = String> + use<> {
    let hir = regex_syntax::parse(&translate(pattern)).ok();
    let repeats = [3, 7, 1, 0].into_iter().chain(2..MAX_LENGTH as u32);
    let styles = repeats.flat_map(|repeats| (0..3).map(move |choice| Style { repeats, choice }));
    styles.filter_map(move |style| {
        let mut text = String::new();
        style.write(hir.as_ref()?, &mut text)?;
        Some(text)
    })
}

#[derive(Clone, Copy)]
struct Style {
    /// How often each part stands, as far as it allows.
    repeats: u32,
    /// Which alternative is taken, and which of [`WORDS`] is tried first.
    choice: usize,
}

impl Style {
    /// `None` once the text is too long, or where nothing can stand.
    fn write(self, hir: &Hir, text: &mut String) -> Option<()> {
        match hir.kind() {
            HirKind::Empty | HirKind::Look(_) => {}
            HirKind::Literal(literal) => text.push_str(str::from_utf8(&literal.0).ok()?),
            HirKind::Class(class) => text.push(self.member(class, text.len())?),
            HirKind::Capture(capture) => self.write(&capture.sub, text)?,
            HirKind::Concat(parts) => parts.iter().try_for_each(|part| self.write(part, text))?,
            HirKind::Alternation(parts) => self.write(&parts[self.choice % parts.len()], text)?,
            HirKind::Repetition(repetition) => {
                let most = repetition.max.unwrap_or(u32::MAX);
                for _ in 0..self.repeats.min(most).max(repetition.min) {
                    let before = text.len();
                    self.write(&repetition.sub, text)?;
                    if text.len() == before {
                        break;
                    }
                }
            }
        }
        (text.len() <= MAX_LENGTH).then_some(())
    }

    fn member(self, class: &Class, position: usize) -> Option<char> {
        let class = match class {
            Class::Unicode(class) => class.clone(),
            Class::Bytes(class) => class.to_unicode_class()?,
        };
        let words = WORDS.iter().cycle().skip(self.choice).take(WORDS.len());
        let spelled = words.filter_map(|word| word.chars().cycle().nth(position));
        let mut letters = spelled.chain('a'..='z').chain('0'..='~').chain(' '..'0');
        letters.find(|c| (class.iter()).any(|range| (range.start()..=range.end()).contains(c)))
    }
}
