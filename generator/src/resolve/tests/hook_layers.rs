//! A user's hooks over the built-in ones.

use super::*;
use crate::ir::{Home, Slot};

const TABLE: &str = "hooks: {encoders/x: encode, decoders/y: decode}";

fn functions(names: &[&str]) -> String {
    let function = |name| {
        format!(
            "#[hook]\npub fn {name}(cx: &mut Context, body: &mut Json) -> Result<()> {{ Ok(()) }}\n"
        )
    };
    names.iter().map(function).collect()
}

fn shipped() -> String {
    functions(&["encode", "decode"]) + "#[cfg(test)]\nmod tests {}\n"
}

fn shelf() -> Case {
    Case::with_fields(&[])
        .key("custom_code: {encoder: encoders/x.go.tmpl, decoder: decoders/y.go.tmpl}")
        .built_in("hooks/shelf.rs", &shipped())
        .built_in("upstream.yaml", TABLE)
}

/// The encoder and the decoder, and then the files to compile.
fn bound(case: Case) -> String {
    let product = case.product();
    let hooks = [Slot::Encoder, Slot::Decoder].map(|slot| {
        let hook = &product.resources[0].hooks.slots[&slot][0];
        let module = if hook.home == Home::BuiltIn {
            "built_in"
        } else {
            "hooks"
        };
        format!("{module}::{hook}")
    });
    let files = product.hook_sources.iter().map(|file| file.path.clone());
    Vec::from_iter(hooks.into_iter().chain(files)).join(" ")
}

#[test]
fn whatever_a_user_adds_the_built_in_hooks_stay() {
    for file in ["terraform.yaml", "upstream.yaml"] {
        assert_eq!(
            bound(shelf().file(file, "")),
            "hooks::encode hooks::decode hooks/shelf.rs"
        );
    }
    assert_eq!(
        bound(shelf().file("hooks/shelf.rs", &functions(&["other"]))),
        "built_in::encode built_in::decode hooks/shelf.rs built_in/shelf.rs"
    );
}

#[test]
fn the_users_function_or_entry_wins() {
    let with = |name| shelf().file("hooks.rs", &functions(&[name]));
    let entry = with("mine").file("upstream.yaml", "hooks: {encoders/x: mine}");
    let entry = entry.built_in(
        "upstream.yaml",
        &format!("{TABLE}\nresources: {{Shelf: {{{TABLE}}}}}"),
    );
    for (case, encoder) in [
        (with("encode"), "encode"),
        (with("x"), "x"),
        (entry, "mine"),
    ] {
        assert_eq!(
            bound(case),
            format!("hooks::{encoder} built_in::decode hooks.rs built_in/shelf.rs")
        );
    }
}

#[test]
fn a_whole_copy_is_compiled_once() {
    for copy in [shipped(), shipped() + "// Edited for built_in_types.\n"] {
        let case = shelf()
            .file("hooks/shelf.rs", &copy)
            .file("upstream.yaml", TABLE);
        assert_eq!(bound(case), "hooks::encode hooks::decode hooks/shelf.rs");
    }
}

#[test]
fn built_in_hooks_that_the_user_calls_are_compiled_without_their_tests() {
    let wrapper = shipped() + "use crate::built_in;\n";
    let sources = shelf().file("hooks.rs", &wrapper).product().hook_sources;
    let tested = sources
        .iter()
        .map(|file| (file.path.as_str(), file.text.contains("cfg(test)")));
    assert_eq!(
        Vec::from_iter(tested),
        [("hooks.rs", true), ("built_in/shelf.rs", false)]
    );
}

#[test]
fn a_function_that_cannot_replace_its_built_in_namesake_is_an_error() {
    let whole = functions(&["encode"]);
    for (text, problem) in [
        (
            whole.replace(", body: &mut Json", ""),
            "cannot be used here",
        ),
        (whole.replace("#[hook]", ""), "is no hook"),
    ] {
        let report = shelf().file("hooks.rs", &text).run().report;
        assert!(
            report.contains("error") && report.contains(problem),
            "{report}"
        );
    }
}
