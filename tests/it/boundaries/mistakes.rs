//! Each check finds the mistakes that it is for, and passes over their harmless twins.

use super::checks::{self, Breaks};
use super::code::Crate;

fn parse(files: &[(&str, &str)]) -> Crate {
    let owned = |(path, text): &(&str, &str)| ((*path).to_owned(), (*text).to_owned());
    Crate::parse(&files.iter().map(owned).collect())
}

/// Two stages, of which `early` has a module with this text.
fn with_inner(text: &str) -> Crate {
    parse(&[
        ("lib.rs", "mod early; mod late;"),
        ("early/mod.rs", "mod inner;"),
        ("early/inner.rs", text),
        ("late.rs", "use super::early; pub enum Kind { One }"),
    ])
}

#[track_caller]
fn tells_apart(check: impl Fn(&str) -> Breaks, mistakes: &[&str], harmless: &[&str]) {
    for text in mistakes {
        assert!(!check(text).is_empty(), "missed {text}");
    }
    for text in harmless {
        assert_eq!(check(text), Breaks::new(), "{text}");
    }
}

#[test]
fn a_dependency() {
    tells_apart(
        |manifest| checks::dependencies("rest", manifest, super::CRATES),
        &[
            "[dependencies]\ntfsmith-google = { path = '../google' }",
            "[dependencies.other]\npackage = 'tfsmith-google'",
            "[target.'cfg(unix)'.dependencies]\ntfsmith-google.workspace = true",
        ],
        &["[dependencies]\ntfsmith-plugin = '1'\n[dev-dependencies]\ntfsmith-testing = '1'"],
    );
}

#[test]
fn a_later_stage() {
    tells_apart(
        |text| checks::stages(&with_inner(text), &[("late", &["early"])]),
        &[
            "use crate::{early, late};",
            "use super::super::late::*;",
            "fn f() { use crate::{late as other}; }",
            "fn f() { println!(\"{}\", crate::late::f()); }",
            "fn f() -> A { A { ..crate::late::BASE } }",
        ],
        &[
            "/// Unlike [`crate::late`].\nfn f() {}",
            "#[cfg(test)] use crate::{early, late};",
            "#[cfg(test)] mod tests { use crate::late; }",
            "fn f() { quote!(crate::late::f()); }",
        ],
    );
}

#[test]
fn a_guarded_path() {
    let check =
        |guarded, allowed| move |text: &str| checks::outsiders(&with_inner(text), guarded, allowed);
    let variant = "use crate::late::Kind as K; const A: K = K::One;";
    tells_apart(
        check("crate::late::Kind", &[]),
        &[variant, "use crate::late::Kind::*;"],
        &[
            "use crate::late::Kind; const A: [Kind; 1] = Kind::ALL;",
            "fn f() { crate::late::Kind::name(); }",
        ],
    );
    tells_apart(
        check("crate::late::Kind", &["crate::early"]),
        &[],
        &[variant],
    );
    tells_apart(
        check("std::fs", &[]),
        &[
            "use std::{fmt, fs}; fn f() { fs::read(); }",
            "fn f(_: std::fs::File) {}",
        ],
        &["fn f(fs: u8) { std::fmt::format(fs); }"],
    );
}

#[test]
fn a_path_from_the_root() {
    tells_apart(
        |text| checks::rooted_paths(&with_inner(text)),
        &["use crate::late;", "fn f() { crate::late::f(); }"],
        &["pub(crate) use super::super::late;"],
    );
}

#[test]
fn a_word() {
    tells_apart(
        |text| checks::words(&with_inner(text), &["project", "update_mask"]),
        &[
            "const A: &str = \"?updateMask=\";",
            "struct A { long_form_project: bool }",
            "struct Projects;",
        ],
        &[
            "/// A project.\nfn projection() {}",
            "#[test] fn project() {}",
        ],
    );
}

#[test]
fn a_literal() {
    let check = |allowed| move |text: &str| checks::literals(&with_inner(text), &["zone"], allowed);
    let name = r#"const A: &str = "zone";"#;
    tells_apart(
        check(&["late"]),
        &[name, r#"const A: &str = "{{zone}}";"#],
        &[r#"const ZONE: &str = "a time zone";"#],
    );
    tells_apart(check(&["early/"]), &[], &[name]);
}

#[test]
fn a_circle() {
    let check = |second: &str| {
        checks::circles(&parse(&[
            ("lib.rs", "mod stage;"),
            (
                "stage/mod.rs",
                "mod a; mod b; pub use a::*; fn run() { a::f(); } fn shared() {}",
            ),
            ("stage/a.rs", "pub struct A; pub fn f() { super::b::f(); }"),
            ("stage/b.rs", second),
        ]))
    };
    tells_apart(
        check,
        &[
            "use super::a::A;",
            "use super::A;",
            "fn f() { crate::stage::a::f(); }",
            "use super::run;",
        ],
        &["use super::shared;", "fn f() { f(); }"],
    );
}

#[test]
fn methods_that_are_spread_over_modules() {
    let check = |text: &str| {
        checks::circles(&parse(&[
            ("lib.rs", "mod a; mod b;"),
            ("a.rs", "pub struct A;"),
            ("b.rs", text),
        ]))
    };
    tells_apart(
        check,
        &["use super::a::A; impl A { fn f(&self) {} }"],
        &[
            "use super::a::A; trait T {} impl T for A {}",
            "struct B; impl B { fn f(&self) {} }",
        ],
    );
}
