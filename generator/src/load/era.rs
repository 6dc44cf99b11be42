//! Tells which release of Magic Modules a folder of products comes from.
//!
//! Definitions do not name their release, so this goes by what only some releases write. It searches
//! text and parses nothing, which keeps it cheap when one product of many is wanted.

use rayon::prelude::*;

use super::folder::Folder;
use super::legacy;
use crate::definition::Era;

pub(super) fn detect(products: &[Folder]) -> Era {
    let any_file = |stem: Option<&str>, tells: fn(&str) -> bool| {
        products.par_iter().any(|folder| {
            (folder.yaml_files())
                .filter(|file| stem.is_none_or(|stem| file.0 == stem) && !legacy::is_draft(file.1))
                .any(|(_, name)| folder.peek(name).is_some_and(|text| tells(&text)))
        })
    };
    let ruby = |text: &str| text.contains("!ruby/object:Api::Product");

    if any_file(Some("api"), ruby) {
        Era::V4
    } else if any_file(Some("product"), ruby) {
        if any_file(None, |text| has_key(text, "skip_attribution_label")) {
            Era::V6
        } else if any_file(None, |text| has_key(text, "exclude_validator"))
            || !any_file(None, |text| text.contains("::KeyValueLabels"))
                && any_file(None, |text| has_key(text, "resource_definition"))
        {
            Era::V4
        } else {
            Era::V5
        }
    } else if any_file(None, |text| has_key(text, "list_filter")) {
        Era::V7_43
    } else if !any_file(None, tunes_deletion_policy)
        && any_file(None, |text| {
            has_key(text, "wait_ms") || declares_deletion_policy(text)
        })
    {
        Era::V6
    } else {
        Era::V7
    }
}

fn has_key(text: &str, key: &str) -> bool {
    let starts_with_key = |line: &str| {
        line.trim_start()
            .strip_prefix(key)
            .is_some_and(|rest| rest.starts_with(':'))
    };
    text.contains(key) && text.lines().any(starts_with_key)
}

fn tunes_deletion_policy(text: &str) -> bool {
    let keys = [
        "deletion_policy_default",
        "deletion_policy_custom_docs",
        "deletion_policy_exclude",
    ];
    text.contains("deletion_policy_") && keys.iter().any(|key| has_key(text, key))
}

/// Before every resource had a `deletion_policy`, some declared it as a virtual field.
fn declares_deletion_policy(text: &str) -> bool {
    let names_it = |line: &str| {
        let name = line.trim_start_matches([' ', '-']).strip_prefix("name:");
        name.is_some_and(|name| name.trim_matches([' ', '\'', '"']) == "deletion_policy")
    };
    text.contains("deletion_policy")
        && (text
            .lines()
            .skip_while(|line| !line.starts_with("virtual_fields:"))
            .skip(1))
        .take_while(|line| !line.starts_with(char::is_alphabetic))
        .any(names_it)
}
