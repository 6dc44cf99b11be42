//! A short report, for definitions that are someone else's and bring hundreds of warnings.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use super::{Diagnostic, Diagnostics, Severity, Sources, Span, render};

/// How many warnings of one sort are shown whole. With their excerpts they fill a screen.
const SCREENFUL: usize = 8;
const SHOW_ALL: &str = "--all-warnings shows each one";

/// The diagnostics, with more than a screenful of warnings about files in `folder` counted by kind,
/// and no more than a screenful of those that ask for a review.
pub(crate) fn abridged(all: &Diagnostics, folder: &Path, sources: &Sources) -> Diagnostics {
    let (mut foreign, mut reviews, mut brief) = (Vec::new(), Vec::new(), Diagnostics::default());
    for found in render::sorted(all.iter().collect(), sources) {
        let file = sources.get(found.span);
        let is_foreign = file.is_some_and(|file| Path::new(&file.name).starts_with(folder));
        match found.severity {
            Severity::Warning if found.asks_for_review => reviews.push(found),
            Severity::Warning if is_foreign => foreign.push(found),
            _ => brief.0.push(found.clone()),
        }
    }
    if foreign.len() > SCREENFUL {
        let title = format!(
            "{} warnings about the files in {}",
            foreign.len(),
            folder.display()
        );
        let table = by_kind(&std::mem::take(&mut foreign), folder, sources);
        (brief.warning(Span::default(), title).help(table)).help(SHOW_ALL);
    }
    if reviews.len() > SCREENFUL {
        let title = format!(
            "{} sources need a review, of which {SCREENFUL} are shown",
            reviews.len()
        );
        (brief.warning(Span::default(), title)).help(format!(
            "`tfsmith accept --dry-run` lists them, and {SHOW_ALL}"
        ));
        reviews.truncate(SCREENFUL);
    }
    brief.0.extend(foreign.into_iter().chain(reviews).cloned());
    brief
}

/// A line for each of the commonest kinds, with its count and its first place.
fn by_kind(warnings: &[&Diagnostic], folder: &Path, sources: &Sources) -> String {
    let mut kinds = BTreeMap::new();
    for warning in warnings {
        let (count, _) = (kinds.entry(kind(&warning.message))).or_insert((0, warning.span));
        *count += 1;
    }
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|(_, (count, _))| Reverse(*count));
    let rare = kinds.split_off(kinds.len().min(SCREENFUL));

    let mut table = "by kind, each with its first place:".to_owned();
    for (kind, (count, span)) in kinds {
        let (file, line, _) = sources.locate(span).unwrap_or_default();
        let file = Path::new(&file);
        let file = file.strip_prefix(folder).unwrap_or(file).display();
        table += &format!("\n{count:>4}  {kind} ({file}:{line})");
    }
    let count: usize = rare.iter().map(|(_, (count, _))| count).sum();
    if count > 0 {
        table += &format!("\n{count:>4}  of rarer kinds");
    }
    table
}

/// A message without the names that it quotes.
fn kind(message: &str) -> String {
    Vec::from_iter(message.split('`').step_by(2)).join("`…`")
}
