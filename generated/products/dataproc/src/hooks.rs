/* Copied by tfsmith. Edit overrides/dataproc/hooks.rs instead. */ //! Dataproc's hooks.

use tfsmith_rest::hook::prelude::*;

/// The server completes `2.2` to a version such as `2.2.31`.
#[hook]
pub fn same_runtime_version(change: &Change) -> bool {
    let [old, new] = [change.old, change.new].map(Value::as_str);
    old.is_empty() == new.is_empty() && (old.starts_with(new) || new.starts_with(old))
}

/// The server adds properties and renames the user's, so its own go to `effective_properties`.
#[hook(fields("runtime_config.properties", "runtime_config.effective_properties"))]
pub fn separate_effective_properties(cx: &mut Context, body: &mut Json) -> Result<()> {
    if body.at("runtimeConfig.properties").is_object() {
        body.move_to(
            "runtimeConfig.properties",
            "runtimeConfig.effectiveProperties",
        );
        let own = cx.get("runtime_config.0.properties").entries().clone();
        body.set("runtimeConfig.properties", to_json(&Value::Map(own)));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_version_equals_only_no_version() {
        let same =
            |old: &str, new: &str| same_runtime_version(&Change::at("", &old.into(), &new.into()));
        assert!(same("2.2.31", "2.2") && same("", ""));
        assert!(!same("2.2.31", "2.1") && !same("", "2.2") && !same("2.2", ""));
    }
}
