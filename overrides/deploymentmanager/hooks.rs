//! Deployment Manager's hooks.

use tfsmith_rest::hook::prelude::*;

/// A deployment cannot become a preview, and a preview cannot gain or lose a label or its target.
#[hook(fields("preview", "labels", "target"))]
pub fn replace_changed_preview(_client: &Client, plan: &mut Plan) -> Result<()> {
    if plan.get("preview").as_bool() {
        plan.force_replace("preview");
        for blocks in ["labels", "target"] {
            if is_resized(plan.prior(blocks), plan.get(blocks)) {
                plan.force_replace(blocks);
            }
        }
    }
    Ok(())
}

fn is_resized(old: &Value, new: &Value) -> bool {
    old.items().len() != new.items().len()
}

/// A failed deployment stays, and would be in the way of the next attempt.
#[hook]
pub fn delete_failed_deployment(cx: &mut Context) -> Result<()> {
    tfsmith_google::hooks::delete_failed_object(cx)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edited_label_replaces_nothing() {
        let labels =
            |keys: &[&str]| from_json(&keys.iter().map(|key| json!({"key": key})).collect());
        assert!(!is_resized(&labels(&["a"]), &labels(&["b"])));
        assert!(is_resized(&labels(&["a"]), &labels(&["a", "b"])));
        assert!(is_resized(&labels(&["a"]), &Value::Null));
    }
}
