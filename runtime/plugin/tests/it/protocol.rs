//! What only the protocol's calls can ask of a service.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use tfsmith_plugin::{Attribute as A, IdentityAttribute, Outcome, Type, Value};
use tfsmith_protocol::{Provider, Stored, Validate};

use crate::support::{NAME, Widget, error, toy, value};

fn stored(flat: &BTreeMap<String, String>) -> Stored<'_> {
    Stored {
        type_name: NAME,
        version: 0,
        json: &[],
        flat,
    }
}

#[test]
fn state_from_before_identities_upgrades_to_no_identity() {
    const IDENTITY: &[IdentityAttribute] = &[IdentityAttribute::required("id", Type::String)];
    let mut widget = Widget::new(&[]);
    (widget.schema.identity, widget.schema.identity_version) = (IDENTITY, 1);
    let provider: &dyn Provider = &widget.start().0;
    assert_eq!(
        provider.upgrade_identity(stored(&BTreeMap::new())),
        Outcome::success(Value::Null)
    );
}

#[test]
fn flat_state_is_refused_with_the_way_out() {
    let flat = [("id".to_owned(), "a".to_owned())].into();
    assert!(error(toy(&[]).0.upgrade_state(stored(&flat))).contains("Terraform 0.11: refresh it"));
}

#[test]
fn a_write_only_value_needs_a_client_that_will_not_store_it() {
    let toy = toy(&[A::string("key").write_only()]);
    for (write_only_allowed, errors) in [(true, 0), (false, 1)] {
        let outcome = toy.0.validate_resource(Validate {
            type_name: NAME,
            config: &value!({"key": "k"}),
            write_only_allowed,
        });
        assert_eq!(outcome.diagnostics.len(), errors);
    }
}

#[test]
fn only_the_place_that_picks_a_typing_names_one() {
    fn visit(folder: &Path, typing: &str, found: &mut Vec<String>) {
        for path in fs::read_dir(folder).unwrap().map(|own| own.unwrap().path()) {
            if path.is_dir() && !path.ends_with(typing) {
                visit(&path, typing, found);
            } else if fs::read_to_string(&path)
                .is_ok_and(|text| text.contains(&format!("{typing}::")))
            {
                found.push(path.file_name().unwrap().display().to_string());
            }
        }
    }
    for typing in ["sdk", "exact"] {
        let (sources, mut found) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), vec![]);
        visit(&sources, typing, &mut found);
        assert_eq!(found, ["provider.rs"], "{typing}");
    }
}
