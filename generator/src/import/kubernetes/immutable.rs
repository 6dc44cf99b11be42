//! The rules in CEL that say no more than that a value cannot change.

use super::structure::Structure;
use crate::definition::{Field, Flag};

/// The server runs such a rule only where both the old and the new object have the value.
/// So a holder can forbid to add or remove a field only if it `is_lasting` itself.
pub(super) fn follow_rules(
    field: &mut Field,
    own: &Structure,
    holder: &Structure,
    is_lasting: bool,
) {
    let member = format!(".{}", field.json_name());
    let has = |rules: &Structure, forms: &[String]| {
        rules
            .rules()
            .flat_map(terms)
            .any(|term| forms.contains(&term))
    };
    let equal = |step: &str| {
        [
            format!("self{step}==oldSelf{step}"),
            format!("oldSelf{step}==self{step}"),
        ]
    };
    let if_it_was_set = equal(&member).map(|rule| format!("!has(oldSelf{member})||{rule}"));
    let stays_set = [
        format!("has(self{member})==has(oldSelf{member})"),
        format!("has(oldSelf{member})==has(self{member})"),
    ];
    if has(own, &equal("")) || has(holder, &equal(&member)) || has(holder, &if_it_was_set) {
        match is_lasting && has(holder, &stays_set) {
            true => fix(field),
            false => fix_once_set(field),
        }
    }
}

/// The same for the rules of a list's items or a map's values, which may come and go.
pub(super) fn follow_rules_of_items(item: &mut Field, own: &Structure) {
    if own
        .rules()
        .flat_map(terms)
        .any(|term| ["self==oldSelf", "oldSelf==self"].contains(&&*term))
    {
        item.children_mut().iter_mut().for_each(fix_once_set);
    }
}

/// The parts of a rule that must each hold, with no spaces.
fn terms(rule: &str) -> Vec<String> {
    let rule = rule.replace(char::is_whitespace, "");
    let is_conjunction = !rule.contains("||") && !rule.contains('?') && !rule.contains("!(");
    let bare = |term: &str| {
        let inner = term.strip_prefix('(').and_then(|own| own.strip_suffix(')'));
        inner.unwrap_or(term).to_owned()
    };
    match is_conjunction {
        true => rule.split("&&").map(bare).collect(),
        false => vec![bare(&rule)],
    }
}

pub(super) fn fix_once_set(field: &mut Field) {
    field.immutable_once_set = Flag::when(true);
    field.children_mut().iter_mut().for_each(fix);
}

pub(super) fn fix(field: &mut Field) {
    (field.immutable, field.immutable_once_set) = (Flag::when(true), Flag::ABSENT);
    field.children_mut().iter_mut().for_each(fix);
}
