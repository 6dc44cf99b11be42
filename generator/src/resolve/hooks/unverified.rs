//! Warns of hooks whose source is not what was accepted: once for each file, however many use it.

use std::collections::BTreeSet;
use std::path::Path;

use indexmap::IndexMap;

use crate::diagnostic::Diagnostics;
use crate::ir::{Product, Review, Verdict};

/// How many names a list shows.
const SHOWN: usize = 4;

pub(in crate::resolve) fn report_unverified(
    products: &[Product],
    root: &Path,
    diagnostics: &mut Diagnostics,
) {
    let mut by_file = IndexMap::<&str, Vec<&Review>>::new();
    for review in products.iter().flat_map(|product| &product.reviews) {
        if let Some(file) = files(review).first() {
            by_file.entry(file).or_default().push(review);
        }
    }
    let shown = |path: &str| root.join(path).display().to_string();
    for (file, reviews) in by_file {
        let first = reviews[0];
        let hooks = BTreeSet::from_iter(reviews.iter().map(|own| format!("`{}`", own.key)));
        let subject = match hooks.len() {
            1 => format!("the hook {} is", listed(hooks)),
            _ => format!("the hooks {} are", listed(hooks)),
        };
        let (cause, remedy) = match &first.verdict {
            Verdict::Changed { .. } if first.source.is_empty() => (
                "no longer has the code".to_owned(),
                "find what has taken its place, bring the hook up to that, and run `tfsmith accept`",
            ),
            Verdict::Changed { release, .. } => (
                format!("differs from the release {release}"),
                "review the change, bring the hook up to it, and run `tfsmith accept`",
            ),
            Verdict::Gone(_) => (
                "is missing".to_owned(),
                "restore the template, or correct the definition",
            ),
            _ => (
                "was never accepted".to_owned(),
                "see that the hook does what this code does, and run `tfsmith accept`",
            ),
        };
        let message = format!("{subject} unverified: {} {cause}", shown(file));
        let warning = diagnostics.warning(first.span, message);
        warning.asks_for_review = true;
        let others = reviews.iter().flat_map(|own| files(own).split_off(1));
        let others = BTreeSet::from_iter(others.map(shown));
        if !others.is_empty() {
            warning.help(format!("what it calls differs too, in {}", listed(others)));
        }
        let resources = reviews.iter().map(|own| own.resource.clone());
        warning.help(format!("this concerns {}", listed(resources.collect())));
        warning.help(remedy);
    }
}

/// The files to look at. The one to blame is first.
fn files(review: &Review) -> Vec<&str> {
    match &review.verdict {
        Verdict::Accepted(_) => Vec::new(),
        Verdict::Changed { files, .. } => files.iter().map(String::as_str).collect(),
        Verdict::Unknown => review.source.keys().take(1).map(String::as_str).collect(),
        Verdict::Gone(file) => vec![file],
    }
}

fn listed(names: BTreeSet<String>) -> String {
    let names = Vec::from_iter(names);
    match names.split_at_checked(SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
