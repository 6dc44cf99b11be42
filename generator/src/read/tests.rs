use serde_json::{Value as Json, json};

use super::*;
use crate::diagnostic::{Diagnostics, Sources};

/// The document, and each diagnostic as `line:column message`.
fn read(text: &str) -> (Option<Node>, Vec<String>) {
    let (sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let node = parse(&sources.add("file.yaml", text), &mut diagnostics);
    let report = diagnostics.to_json(&sources);
    let line = |d: &Json| {
        format!(
            "{}:{} {}",
            d["line"],
            d["column"],
            d["message"].as_str().unwrap()
        )
    };
    (node, report.as_array().unwrap().iter().map(line).collect())
}

fn value(text: &str) -> Json {
    let (node, messages) = read(text);
    assert_eq!(messages, [""; 0]);
    node.unwrap().to_json()
}

fn refusal(text: &str) -> String {
    let (node, messages) = read(text);
    assert_eq!((node, messages.len()), (None, 1), "{messages:?}");
    messages.concat()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "text: |\n  one\n  two\nflag: true\n";
    for saved in [
        clean.to_owned(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace("true\n", "True # so it is"),
        format!("%YAML 1.2\n---\n{clean}...\n"),
        format!("---\n# heading\n---\n{clean}---\n"),
        r#"{"text":"one\ntwo\n",	"flag":true}"#.to_owned(),
    ] {
        assert_eq!(
            value(&saved),
            json!({"text": "one\ntwo\n", "flag": true}),
            "{saved:?}"
        );
    }
}

#[test]
fn scalars_are_typed_by_the_core_schema() {
    assert_eq!(
        value(
            "[1, -2.5, 1e3, 0x1f, 0o17, 18446744073709551615, ~, '1', !!str 2, ! 3, y, no, nan, inf, 1.2.3]"
        ),
        json!([
            1,
            -2.5,
            1000.0,
            31,
            15,
            u64::MAX,
            null,
            "1",
            "2",
            "3",
            "y",
            "no",
            "nan",
            "inf",
            "1.2.3"
        ])
    );
}

#[test]
fn a_scalar_keeps_its_spelling_and_its_place() {
    let text = "é: !ruby/object:Thing\n  version: 1.10\n";
    let root = read(text).0.unwrap();
    let thing = root.get("é").unwrap();
    let version = thing.get("version").unwrap();
    assert_eq!(thing.tag.as_deref(), Some("ruby/object:Thing"));
    assert_eq!(version.as_str(), Some("1.10"));
    assert_eq!(&text[version.span.range()], "1.10");
    assert_eq!(&text[thing.span.range()], "version");
}

#[test]
fn own_keys_win_over_merged_ones_and_earlier_merges_over_later() {
    let merged =
        value("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 0, <<: [*a, *b], '<<': text}");
    assert_eq!(merged["c"], json!({"x": 0, "y": 1, "z": 2, "<<": "text"}));
    assert_eq!(read("<<: 3").1, ["1:5 `<<` merges mappings, not `3`"]);
}

#[test]
fn the_last_of_a_repeated_key_counts_in_mappings_of_any_size() {
    for others in [0, 40] {
        let between: String = (0..others).map(|n| format!("k{n}: 0\n")).collect();
        let (node, messages) = read(&format!("a: 1\n{between}a: 2\n"));
        assert_eq!(node.unwrap().get("a").unwrap().as_str(), Some("2"));
        assert_eq!(
            messages,
            [format!("{}:1 the key `a` is given twice", others + 2)]
        );
    }
}

#[test]
fn a_second_document_is_not_dropped_in_silence() {
    let (node, messages) = read("a: 1\n---\nb: 2\n");
    assert_eq!(node.unwrap().to_json(), json!({"a": 1}));
    assert_eq!(messages, ["3:1 only a file's first document is read"]);
}

#[test]
fn broken_yaml_is_refused_at_its_place() {
    assert!(refusal("a:\n    b: 1\n  c: 2\n").starts_with("3:3 invalid YAML"));
    assert!(refusal("a: *missing\n").starts_with("1:4 invalid YAML"));
    assert_eq!(
        refusal("url: {{name}}\n"),
        "1:7 a key must be text, not a mapping"
    );
    assert_eq!(
        refusal("a: &a [*a]"),
        "1:8 this alias stands inside the value that it names"
    );
}

#[test]
fn nesting_has_a_limit_that_aliases_cannot_get_around() {
    let nested = |depth, inner: &str| format!("{}{inner}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(value(&nested(MAX_DEPTH, "1")).is_array());
    assert!(refusal(&nested(MAX_DEPTH + 1, "1")).ends_with("limit of 128 levels"));
    assert!(refusal(&"- ".repeat(100_000)).ends_with("limit of 128 levels"));
    let stacked = format!("a: &a {}\nb: {}", nested(100, "1"), nested(100, "*a"));
    assert!(refusal(&stacked).ends_with("limit of 128 levels"));
}

#[test]
fn aliases_cannot_fill_memory() {
    let mut text = format!("a0: &a0 {}\n", "x".repeat(1000));
    for level in 1..30 {
        text += &format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1);
    }
    assert!(refusal(&text).ends_with("aliases expand to more than the limit of 64 MiB"));
}

#[test]
fn a_file_that_is_too_large_or_not_utf8_is_refused_with_the_cause() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, b"a: 1\nb: caf\xe9").unwrap();
    assert!(
        text(file.path())
            .unwrap_err()
            .to_string()
            .contains("line 2 is not UTF-8")
    );
    file.as_file().set_len((MAX_FILE_MIB << 20) + 1).unwrap();
    assert!(
        text(file.path())
            .unwrap_err()
            .to_string()
            .contains("limit of 64 MiB")
    );
}

#[test]
fn a_no_break_space_before_a_syntax_error_is_pointed_out() {
    let (sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    parse(
        &sources.add("file.yaml", "a:\u{a0}1\nb: 2\n"),
        &mut diagnostics,
    );
    let label = &diagnostics.to_json(&sources)[0]["labels"][0];
    assert_eq!((&label["line"], &label["column"]), (&json!(1), &json!(3)));
}

#[test]
fn utf16_with_a_byte_order_mark_is_text() {
    let units = || "\u{feff}name: é𝄞".encode_utf16();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = units().flat_map(order).collect();
        assert_eq!(decode(&bytes).unwrap(), "name: é𝄞");
        for cut in [1, 2] {
            assert!(decode(&bytes[..bytes.len() - cut]).is_err());
        }
    }
}

#[test]
fn any_valid_json_loads() {
    let long_key = format!(r#"{{"{}": 1}}"#, "k".repeat(1100));
    for text in [
        "{\"it\u{92}s\": \"\u{7f}\u{85}\u{2028}\u{feff}\u{ffff}\"}",
        &long_key,
        "\t{\n\t\"a\"\n\t:\n\t[\t1,-2.5,true,null,[],{}]}",
        r#"{"<<": "\"\\\/\ud834\udd1e\u0000", "": "\\", "a,]": "é"}"#,
        "null",
    ] {
        assert_eq!(value(text), serde_json::from_str::<Json>(text).unwrap());
    }
    let cut_short = value(r#"["half \ud834"]"#);
    assert!(cut_short[0].as_str().unwrap().starts_with("half \u{fffd}"));
}

#[test]
fn json_has_its_places() {
    let (node, messages) = read("{\"é\": 1,\n  \"é\": [2]}");
    assert_eq!(node.unwrap().to_json(), json!({"é": [2]}));
    assert_eq!(messages, ["2:3 the key `é` is given twice"]);
}

#[test]
fn a_tree_finds_every_key_and_item_across_its_pages() {
    let text: String = (0..20_000)
        .map(|n| format!("k{n}: !t [{n}, {{}}]\n"))
        .collect();
    let source = Sources::default().add("file.yaml", text + "k7: [again]\n");
    let tree = parse_tree(&source, &mut Diagnostics::default()).unwrap();
    let first_of = |key: &str| tree.root().get(key)?.item(0)?.as_str();
    for n in (0..20_000).filter(|n| *n != 7) {
        assert_eq!(first_of(&format!("k{n}")), Some(n.to_string().as_str()));
    }
    assert_eq!((first_of("k7"), first_of("k")), (Some("again"), None));
    assert_eq!(tree.root().entries().nth(7).unwrap().0, "k7");
}

#[test]
fn a_slip_that_a_file_repeats_without_end_is_reported_a_few_times() {
    for line in ["a: 1\n", "<<: 1\n", "---\na\n"] {
        let reports = read(&line.repeat(1_000)).1.len();
        assert!((20..=21).contains(&reports), "{line}: {reports}");
    }
}
