//! Misreads are forbidden for a whole process, so they have a test program of their own.

use std::panic::catch_unwind;

use serde_json::json;
use tfsmith_model::{Value, from_json, misread};

#[test]
fn a_read_as_another_type_is_zero_until_it_is_forbidden() {
    let value =
        from_json(&json!({"port": 80, "name": "a", "rules": [{"on": true}, {"on": false}]}));
    let misreads: [fn(&Value) -> bool; 6] = [
        |value| value.at("port").as_str().is_empty(),
        |value| value.at("name").as_int() == 0,
        |value| !value.at("name").as_bool(),
        |value| value.at("rules.0").items().is_empty(),
        |value| value.at("rules").entries().is_empty(),
        |value| value.at("rules.on").is_null(),
    ];
    assert!(misreads.iter().all(|read| read(&value)));

    misread::forbid();
    for read in misreads {
        assert!(misread::excuse(|| read(&value)));
        let panic = catch_unwind(|| read(&value)).unwrap_err();
        let message = panic.downcast_ref::<String>().unwrap();
        assert!(message.starts_with(file!()), "{message}");
    }
    assert_eq!(value.at("absent.0.name").as_str(), "");
    assert!(value.at("name").items().is_empty());
    assert_eq!(Value::Unknown.as_int(), 0);
}
