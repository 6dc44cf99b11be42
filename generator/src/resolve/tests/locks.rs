//! Whose record vouches for a hook: the user's, or the one that tfsmith ships.

use std::fs;

use tempfile::TempDir;

use crate::definition::{Lock, Version};
use crate::diagnostic::{Diagnostics, Sources};
use crate::ir::Review;
use crate::load::{Inputs, Tree};
use crate::resolve::{MissingHooks, Options, resolve};
use crate::{embedded, yaml};

const TABLE: (&str, &str) = ("library/upstream.yaml", "hooks: {encoders/shelf: []}");
const LOCK: &str = "library/upstream.lock";

/// Of the one hook in a checkout whose template has this text.
fn review(template: &str, own: &[(&str, &str)], built_in: &[(&str, &str)]) -> Review {
    let checkout = TempDir::new().unwrap();
    let product = "{name: Library, versions: [{name: ga, base_url: 'https://example.com/'}]}";
    let shelf = "{name: Shelf, base_url: shelves, properties: [{name: name, type: String}],
        custom_code: {encoder: templates/terraform/encoders/shelf.go.tmpl}}";
    for (path, text) in [
        ("products/library/product.yaml", product),
        ("products/library/Shelf.yaml", shelf),
        ("templates/terraform/encoders/shelf.go.tmpl", template),
    ] {
        let path = checkout.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let tree = |label, files: &[(&str, &str)]| {
        Tree::memory(
            label,
            files.iter().map(|(path, text)| (*path, text.to_string())),
        )
    };
    let inputs = Inputs {
        specs: Tree::Disk(checkout.path().join("products")),
        overrides: tree("overrides", own),
        apply_overrides: false,
        completions: Vec::new(),
        fallback_hooks: Some(tree("built in", built_in)),
        products: Vec::new(),
        era: None,
    };
    let options = Options {
        api_version: Version::Ga,
        missing_hooks: MissingHooks::Fail,
        runtime: embedded::RUNTIME,
    };
    let (sources, diagnostics) = (Sources::default(), &mut Diagnostics::default());
    let mut products = resolve(&inputs, options, &sources, diagnostics);
    products[0].reviews.remove(0)
}

/// A lock that accepts each of these texts, as a release of that name.
fn lock(templates: &[&str]) -> String {
    let mut lock = Lock::default();
    for template in templates {
        let Review { key, source, .. } = review(template, &[TABLE], &[]);
        lock.accept(&key, &source, template);
    }
    yaml::to_string(&lock).unwrap()
}

#[test]
fn a_newer_built_in_record_does_not_vouch_for_a_hook_that_the_user_has_accepted() {
    let (shipped, users) = (lock(&["old", "new"]), lock(&["old"]));
    let is_verified = |own| review("new", own, &[TABLE, (LOCK, &shipped)]).is_verified();
    let (record, both) = ([(LOCK, &*users)], [TABLE, (LOCK, &users)]);
    assert!(is_verified(&record), "the hook is the built-in one");
    assert!(is_verified(&[TABLE]), "the user has accepted nothing");
    assert!(!is_verified(&both));
}
