use serde_json::{Value as Json, json};

use super::{to_string, to_string_escaping};
use crate::diagnostic::{Diagnostics, Sources};
use crate::read;

/// Pieces of text that mean something to YAML.
#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "", " ", "\n", "\t", "\r", "\0", "\u{7f}", "\u{85}", "\u{a0}", "\u{2028}", "\u{feff}", "\u{ffff}",
    "a", "é", "🌳", "-", "?", ":", ",", "[", "]", "{", "}", "#", "&", "*", "!", "|", ">", "'", "\"",
    "%", "@", "`", "\\", "---", "...", "<<", "~", "null", "True", "no", "0", "1", ".", "+", "e", "_",
    "0x", "0o", "0b", ".inf", ".nan", "1e999", "18446744073709551616",
];

/// By our reader, and by one that is not ours.
#[track_caller]
fn assert_reads_back(value: &Json) {
    let yaml = to_string(value).unwrap();
    let source = Sources::default().add("", &yaml);
    let ours = read::parse(&source, &mut Diagnostics::default()).map(|node| node.to_json());
    assert_eq!(ours.as_ref(), Some(value), "{yaml}");
    let theirs = serde_yaml::from_str::<Json>(&yaml).ok();
    assert_eq!(theirs.as_ref(), Some(value), "{yaml}");
}

#[test]
fn text_stays_text_wherever_it_stands() {
    let mut random = fastrand::Rng::with_seed(1);
    let pairs =
        (AWKWARD.iter()).flat_map(|one| AWKWARD.iter().map(move |two| [*one, two].concat()));
    let longer = (0..2000).map(|_| {
        let pieces = 0..random.usize(3..7);
        // Half of the pieces are blanks, on which most of the rules turn.
        let piece = |_| {
            let choices = if random.bool() { 3 } else { AWKWARD.len() };
            AWKWARD[random.usize(..choices)]
        };
        pieces.map(piece).collect::<String>()
    });
    for text in pairs.chain(longer) {
        assert_reads_back(&json!({&text: [text, [text], {&text: {&text: text}}]}));
    }
}

#[test]
fn a_key_may_have_any_length() {
    let key = "k".repeat(1100);
    assert_reads_back(&json!([{&key: {&key: [1], "next": {&key: "a\nb"}}}]));
}

#[test]
fn numbers_keep_their_values() {
    assert_reads_back(&json!([
        0,
        -1,
        u64::MAX,
        i64::MIN,
        0.5,
        2.0,
        1e-7,
        f64::MAX
    ]));
    assert_eq!(
        to_string(&(1u8, -2i32, 3.0f64)).unwrap(),
        "- 1\n- -2\n- 3.0\n"
    );
}

#[test]
fn the_layout_is_the_usual_one() {
    let value = json!({
        "a": {"empty": {}, "list": [{"one": null, "two": [[true, "1.10"], []]}]},
        "b": "It's\n\n  plain.",
        "c": "{{name}}",
        "d": "shelves/{{name}}",
    });
    let expected = "\
a:
  empty: {}
  list:
  - one: null
    two:
    - - true
      - '1.10'
    - []
b: |-
  It's

    plain.
c: '{{name}}'
d: shelves/{{name}}
";
    assert_eq!(to_string(&value).unwrap(), expected);
}

#[test]
fn a_text_that_is_picked_is_escaped() {
    let yaml = to_string_escaping(&["a[\nb", "c["], &|text| text.starts_with('a'));
    assert_eq!(yaml.unwrap(), "- \"a\\x5B\\nb\"\n- c[\n");
}
