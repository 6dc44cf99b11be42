use tfsmith_plugin::{Attribute as A, Block, Literal, Provider, Type};

use crate::support::Widget;

#[test]
fn each_contradiction_is_found() {
    const SECRET: Block = &[A::string("key").write_only()];
    const INNER: Block = &[A::int("b")];
    for (attribute, mistake) in [
        (A::string("Name"), "lowercase"),
        (A::int("count"), "reserves"),
        (A::int("inner"), "stands twice"),
        (A::string("id").required(), "`id` must be computed"),
        (
            A::int("a").required().default(Literal::Int(1)),
            "takes no default",
        ),
        (A::int("a").default(Literal::Bool(true)), "another type"),
        (
            A::int("a").computed().suppress(|_| true),
            "only the provider sets it",
        ),
        (
            A::int("a").required().conflicts_with(&["inner"]),
            "one of a choice",
        ),
        (A::int("a").max_items(1), "item limits"),
        (
            A::list("a", &Type::Int).min_items(2).max_items(1),
            "above its maximum",
        ),
        (
            A::list("a", &Type::Int).set_key(|_| String::new()),
            "key function",
        ),
        (
            A::string("a").write_only().force_new(),
            "write-only attribute cannot",
        ),
        (A::block_set("a", SECRET), "not in a set"),
        (A::int("a").conflicts_with(&["a"]), "with itself"),
        (A::int("a").required_with(&["inner.0.c"]), "does not exist"),
        (A::int("a").exactly_one_of(&["inner.1.b"]), "item 0"),
    ] {
        let found = Widget::new(&[A::block("inner", INNER), attribute])
            .schema
            .check()
            .unwrap_err()
            .to_string();
        assert!(found.contains(mistake) && !found.contains('\n'), "{found}");
    }
}

#[test]
fn a_provider_reports_all_its_mistakes_at_once() {
    let widget = &*Box::leak(Box::new(Widget::new(&[A::map("data").write_only()])));
    assert!(
        Provider::new([], |_| Ok(()))
            .resources(&[widget])
            .check()
            .is_ok()
    );
    let provider = Provider::new([A::string("alias")], |_| Ok(())).resources(&[widget, widget]);
    assert_eq!(
        provider.check().unwrap_err().to_string(),
        "provider.alias: Terraform reserves this name\ntoy_widget: it is registered twice"
    );
}
