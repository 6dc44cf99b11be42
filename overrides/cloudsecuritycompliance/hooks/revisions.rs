//! The revisions of a framework's controls.

use tfsmith_rest::hook::prelude::*;

/// The server moves a control on to its newer revisions by itself.
#[hook]
pub fn same_or_later_revision(change: &Change) -> bool {
    let [old, new] = [change.old, change.new].map(|revision| revision.as_str().parse::<i64>().ok());
    old.zip(new).is_some_and(|(old, new)| old >= new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_higher_revision_is_a_change() {
        let hides = |old: &str, new: &str| {
            let [prior, proposed] = [old, new].map(|text| Value::map([("revision", text.into())]));
            same_or_later_revision(&Change::at("revision", &prior, &proposed))
        };
        assert!(hides("10", "9"));
        assert!(!hides("9", "10") && !hides("", "1") && !hides("1", ""));
    }
}
