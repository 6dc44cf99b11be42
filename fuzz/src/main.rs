//! Fuzzes the parser that `PARSER` names. Start it through `fuzz/run`.

#![no_main]

use std::sync::LazyLock;

// Most parsers are private to their crates, so their files are compiled here once more.
#[allow(dead_code)]
mod parsers;

use parsers::call::Call;
use parsers::duration::parse_duration;
use parsers::form::match_form;
use parsers::{ir, resolve};
use tfsmith_model::template::parts;
use tfsmith_model::{Part, Template};

static CHECK: LazyLock<fn(&str)> = LazyLock::new(|| match std::env::var("PARSER").as_deref() {
    Ok("template") => template,
    Ok("call") => call,
    Ok("import") => import,
    Ok("duration") => duration,
    _ => panic!("set PARSER to template, call, import or duration"),
});

libfuzzer_sys::fuzz_target!(|text: &str| CHECK(text));

/// Nothing is lost.
fn template(text: &str) {
    assert_eq!(Template::parse(text).to_string(), text);
}

/// A call's constants read back as they are printed. Only Rust's own escapes are not understood.
fn call(text: &str) {
    let Some(call) = Call::parse(text) else {
        return;
    };
    let printed = format!("f{}", ir::Argument::Tuple(call.arguments.clone()));
    if !printed.contains("\\u{") && !printed.contains("\\0") {
        assert_eq!(
            Call::parse(&printed).map(|again| again.arguments),
            Some(call.arguments)
        );
    }
}

/// The first line is a form and the rest an id. Filling the form with what matched gives the id.
fn import(text: &str) {
    let Some((form, id)) = text.split_once('\n') else {
        return;
    };
    let Some(found) = match_form(form, id) else {
        return;
    };
    let mut values = found.into_iter().map(|(_, value)| value);
    let filled: Option<String> = parts(form)
        .map(|part| match part {
            Part::Text(text) => Some(text),
            Part::Placeholder { .. } => values.next(),
        })
        .collect();
    assert_eq!(filled.as_deref(), Some(id));
}

/// A duration equals its nanoseconds written out.
fn duration(text: &str) {
    if let Ok(duration) = parse_duration(text) {
        let again = parse_duration(&format!("{}ns", duration.as_nanos()));
        assert_eq!(again.ok(), Some(duration));
    }
}
