use serde::Serialize;
use serde_json::{Value as Json, json};

use super::product::Product;
use super::resource::Resource;
use super::upstream::Upstream;
use super::vocabulary::{Decode, Decoder, Form};
use crate::diagnostic::{Diagnostics, Sources};
use crate::{read, yaml};

fn rewritten<Record: Decode + Serialize>(text: &str) -> String {
    let (source, diagnostics) = (
        Sources::default().add("", text),
        &mut Diagnostics::default(),
    );
    let node = read::parse(&source, diagnostics).unwrap();
    let record = Record::decode(
        &node,
        &mut Decoder {
            diagnostics,
            strict: true,
        },
    );
    assert!(!diagnostics.has_errors(), "{text}");
    yaml::to_string(&record.unwrap()).unwrap()
}

/// A value with every key, as far down as `depth` records.
fn full(form: Form, depth: usize) -> Json {
    match form {
        Form::Any => json!({"any": [1, "2"]}),
        Form::Boolean => json!(false),
        Form::Integer => json!(0),
        Form::Number => json!(0.5),
        Form::Text => json!("1.10"),
        Form::Hooks => json!(["one", "two(\"a\")"]),
        Form::Choice(words) => json!(words.last()),
        Form::Switch(options) => full(*options, depth),
        Form::List(item) => json!([full(*item, depth)]),
        Form::Map(value) => json!({"key": full(*value, depth)}),
        Form::Record(get) => (get().keys.iter())
            .filter(|key| depth > 0 || get().required.contains(&key.name()))
            .map(|key| (key.name(), full(key.form, depth.saturating_sub(1))))
            .collect(),
    }
}

#[test]
fn every_key_is_written_as_it_was_read() {
    fn check<Record: Decode + Serialize>() {
        let value = full(Record::FORM, 4);
        let text = rewritten::<Record>(&value.to_string());
        assert_eq!(serde_yaml::from_str::<Json>(&text).unwrap(), value);
    }
    check::<Product>();
    check::<Resource>();
    check::<Upstream>();
}

#[test]
fn only_keys_that_say_something_are_written_and_in_the_declared_order() {
    let text =
        "{custom_diff: [one], data_source: false, update_wrapper: '', identity: [], name: A}";
    assert_eq!(
        rewritten::<Resource>(text),
        "name: A\nupdate_wrapper: ''\ncustom_diff: one\ndata_source: false\n"
    );
}
