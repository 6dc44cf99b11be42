//! `tfsmith generate` and `generate --check`.

use std::fs;

use crate::support::{Project, Run};

const WIDGET: &str = "api-specs/shop/Widget.yaml";

#[test]
fn a_deleted_output_comes_back_byte_for_byte() {
    let project = Project::sample();
    project.run(&["generate"]).succeeds();
    let first = project.files("generated");
    assert!(first.contains_key("products/shop/src/lib.rs"));
    assert!(first.contains_key("providers/google/src/main.rs"));

    fs::remove_dir_all(project.path("generated")).unwrap();
    Run::of(project.command(&["generate"]).env("RAYON_NUM_THREADS", "1")).succeeds();
    assert_eq!(project.files("generated"), first);
}

#[test]
fn an_edit_rewrites_only_the_files_that_it_changes() {
    let project = Project::sample();
    project.add_product("depot");
    project.run(&["generate"]).succeeds();
    let modified = |path: &str| {
        let file = project.path("generated").join(path);
        file.metadata().unwrap().modified().unwrap()
    };
    let before = project.files("generated");
    let times: Vec<_> = before.keys().map(|path| modified(path)).collect();

    project.edit(WIDGET, "name: colour", "name: shade");
    project.run(&["generate"]).succeeds();
    let after = project.files("generated");
    assert_ne!(before, after);
    for ((path, text), time) in before.iter().zip(times) {
        if after[path] == *text {
            assert_eq!(modified(path), time, "{path}");
        } else {
            assert!(path.contains("shop"), "{path}");
        }
    }
}

#[test]
fn check_prints_the_diff_and_writes_nothing() {
    let project = Project::sample();
    project.run(&["generate", "--check"]).exits(1);
    assert!(!project.path("generated").exists());

    project.run(&["generate"]).succeeds();
    project.write("generated/Cargo.lock", "as Cargo left it");
    project.write("generated/target/debug/file", "");
    assert_eq!(project.run(&["generate", "--check"]).succeeds().stdout, "");

    let before = project.files("generated");
    project.edit(WIDGET, "How it looks.", "Its paint.");
    project
        .run(&["generate", "--check"])
        .exits(1)
        .prints("--- a/generated/providers/google/docs/resources/shop_widget.md\n")
        .prints("\n-- `colour` (string, optional) How it looks.\n+- `colour` (string, optional) Its paint.\n")
        .prints("\n  google_shop_widget  +");
    assert_eq!(project.files("generated"), before);
}

#[test]
fn check_names_stale_and_stray_files_also_for_github_and_as_json() {
    let project = Project::sample();
    project.add_product("depot");
    project.run(&["generate"]).succeeds();
    fs::remove_dir_all(project.path("api-specs/depot")).unwrap();
    project.write("generated/products/shop/build.rs", "fn main() {}");

    Run::of(
        project
            .command(&["generate", "--check"])
            .env("GITHUB_ACTIONS", "true"),
    )
    .exits(1)
    .prints("stale: generated/products/depot/Cargo.toml")
    .prints("stray: generated/products/shop/build.rs")
    .prints("\n::error file=generated/products/shop/build.rs,line=1::");
    let report = project
        .run(&["generate", "--check", "--format", "json"])
        .exits(1)
        .json();
    assert_eq!(report["stray"][0], "generated/products/shop/build.rs");

    project.run(&["generate"]).succeeds();
    assert!(!project.path("generated/products/depot").exists());
    project
        .run(&["generate", "--check"])
        .exits(1)
        .prints("stray: ");
}

#[test]
fn products_generated_one_by_one_give_what_one_run_gives() {
    let project = Project::sample();
    project.add_product("depot");
    project.run(&["generate", "--product", "shop"]).succeeds();
    assert!(
        !project
            .read("generated/providers/google/src/main.rs")
            .contains("depot")
    );

    project.run(&["generate", "--product", "depot"]).succeeds();
    project.run(&["generate", "--check"]).succeeds();
    project
        .run(&["generate", "--check", "--product", "shop"])
        .succeeds();
}

#[test]
fn one_api_version_holds_for_an_output() {
    let project = Project::sample();
    project.add_product("depot");
    project.run(&["generate", "--product", "shop"]).succeeds();
    let before = project.files("generated");
    project
        .run(&["generate", "--product", "depot", "--api-version", "beta"])
        .exits(1)
        .reports("holds shop for the API version ga")
        .reports("leave out --product");
    assert_eq!(project.files("generated"), before);

    project
        .run(&["generate", "--api-version", "beta"])
        .succeeds();
    assert!(
        project
            .read("generated/products/shop/src/lib.rs")
            .contains("/v1beta/")
    );
}

#[test]
fn mistakes_are_all_reported_and_leave_the_output_untouched() {
    let project = Project::sample();
    project.run(&["generate"]).succeeds();
    let before = project.files("generated");
    project.edit(WIDGET, "update_verb: PATCH", "update_verb: PACTH");
    project.edit(WIDGET, "type: String", "type: Strnig");

    for out in ["generated", "fresh"] {
        project
            .run(&["generate", "--out", out])
            .exits(1)
            .reports("Widget.yaml:5:14")
            .reports("update_verb: PACTH")
            .reports("Widget.yaml:8:11");
    }
    assert_eq!(project.files("generated"), before);
    assert!(!project.path("fresh").exists());
}

#[test]
fn outside_the_checkout_the_output_gets_the_runtime_that_it_needs() {
    let project = Project::outside_checkout();
    project.add_product("shop");
    project.run(&["generate"]).succeeds();

    let crates = fs::read_dir(project.path("generated/runtime")).unwrap();
    let mut crates: Vec<_> = crates.map(|entry| entry.unwrap().file_name()).collect();
    crates.sort();
    assert_eq!(
        crates,
        [
            "features", "google", "macros", "model", "plugin", "protocol", "rest", "testing"
        ]
    );
    assert!(
        project
            .read("generated/runtime/rest/Cargo.toml")
            .contains("version = \"0.1.0+")
    );
    assert!(
        project
            .read("generated/Cargo.lock")
            .contains("name = \"tokio\"")
    );
}

#[test]
fn an_empty_folder_gets_the_built_in_products() {
    let project = Project::empty();
    project.run(&["generate"]).succeeds();
    let shipped = fs::read_dir(crate::support::checkout().join("api-specs")).unwrap();
    for product in shipped.map(|entry| entry.unwrap().file_name()) {
        assert!(
            project.path("generated/products").join(&product).is_dir(),
            "{product:?}"
        );
    }
}

#[test]
fn with_specs_an_override_applies_only_when_asked_for() {
    let project = Project::sample();
    let text = "resources: {Widget: {fields: {colour: {description: Overridden.}}}}";
    project.write("overrides/shop/terraform.yaml", text);
    for (flags, applies) in [
        (&[][..], true),
        (&["--specs", "api-specs"], false),
        (&["--specs", "api-specs", "--overrides", "overrides"], true),
    ] {
        let run = project.run(&[&["inspect"], flags].concat());
        assert_eq!(
            run.succeeds().stdout.contains("Overridden."),
            applies,
            "{flags:?}"
        );
    }
}

#[test]
fn the_products_of_one_provider_must_agree_on_it() {
    let bearer = "provider: {name: acme}\nauthentication: {type: bearer}\nversions:";
    for (other, message) in [
        (
            "provider: {name: acme}\nauthentication: {type: basic}\nversions:",
            "the same `authentication`",
        ),
        (
            "provider: {name: acme, address: other/acme}\nversions:",
            "other/acme",
        ),
    ] {
        let project = Project::empty();
        for (name, keys) in [("shop", bearer), ("depot", other)] {
            project.add_product(name);
            project.edit(&format!("api-specs/{name}/product.yaml"), "versions:", keys);
            let widget = format!("api-specs/{name}/Widget.yaml");
            project.write(
                &widget,
                project.read(&widget).replace("projects/{{project}}/", ""),
            );
        }
        project.run(&["generate", "--product", "shop"]).succeeds();
        project
            .run(&["generate", "--product", "depot"])
            .exits(1)
            .reports(message);
    }
}
