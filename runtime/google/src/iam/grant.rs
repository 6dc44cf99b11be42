//! What a member and a binding share: a role under a condition.

use tfsmith_plugin::{Attribute, Block, Result, Value, bail};

use super::policy::{Binding, Condition};
use super::principal;

pub(super) const ROLE: Attribute = Attribute::string("role")
    .required()
    .force_new()
    .describe("The role, such as `roles/viewer` or `projects/my-project/roles/myRole`.");

pub(super) const CONDITION: Attribute = Attribute::block("condition", CONDITION_PARTS)
    .force_new()
    .describe("When the role is held.");

const CONDITION_PARTS: Block = &[
    Attribute::string("description")
        .force_new()
        .describe("What the condition is for."),
    Attribute::string("expression")
        .required()
        .force_new()
        .describe("The condition, in Common Expression Language."),
    Attribute::string("title")
        .required()
        .force_new()
        .describe("A short name for the condition."),
];

pub(super) fn check_principal(principal: &Value) -> Result<()> {
    principal::check(principal.as_str())
}

/// The first `N` words of an import id, and the rest, which is a condition's title.
pub(super) fn split_import_id<const N: usize>(
    id: &str,
    names: [&str; N],
) -> Result<([String; N], String)> {
    let mut words = id.split_whitespace().map(str::to_owned);
    let Ok(leading) = words.by_ref().take(N).collect::<Vec<_>>().try_into() else {
        bail!(
            "cannot import {id:?}: the id must be \"{} [condition title]\", with spaces between the parts",
            names.join(" ")
        );
    };
    Ok((leading, words.collect::<Vec<_>>().join(" ")))
}

/// The one condition of this title among some bindings. No title means no condition.
pub(super) fn condition_titled<'a>(
    bindings: impl Iterator<Item = &'a Binding>,
    title: &str,
) -> Result<Option<&'a Condition>> {
    let mut titled = bindings
        .map(|binding| &binding.condition)
        .filter(|condition| condition.title == title);
    let first = titled.next();
    if titled.any(|other| Some(other) != first) {
        bail!("cannot tell what to import: several conditions have the title {title:?}");
    }
    Ok(first)
}
