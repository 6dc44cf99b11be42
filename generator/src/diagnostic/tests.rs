use serde_json::json;

use super::*;

fn misspelt_key(sources: &Sources) -> Diagnostics {
    let shelf = sources.add("Shelf.yaml", "name: Shelf\n{é: 1, requird: true}\n");
    let product = sources.add("product.yaml", "name: Library\n");
    let mut diagnostics = Diagnostics::default();
    diagnostics
        .error(shelf.span(20..27), "unknown key")
        .label(product.span(6..13), "in this product")
        .suggest("requird", ["output", "required"]);
    diagnostics
}

#[test]
fn text_shows_each_place_with_an_excerpt() {
    let sources = Sources::default();
    let diagnostics = misspelt_key(&sources);
    let text = diagnostics.render(&sources, false);
    for part in [
        "error: unknown key\n --> Shelf.yaml:2:8\n",
        "2 | {é: 1, requird: true}\n  |        ^^^^^^^\n",
        "product.yaml:1:7\n",
        "1 | name: Library\n  |       ------- in this product\n",
        "= help: did you mean `required`?",
    ] {
        assert!(text.contains(part), "{part:?} is not in\n{text}");
    }
    assert!(!text.contains('\x1b'));
    assert!(diagnostics.render(&sources, true).contains('\x1b'));
}

#[test]
fn json_counts_columns_in_characters() {
    let sources = Sources::default();
    assert_eq!(
        misspelt_key(&sources).to_json(&sources),
        json!([{
            "severity": "error", "message": "unknown key", "file": "Shelf.yaml", "line": 2, "column": 8,
            "labels": [{"message": "in this product", "file": "product.yaml", "line": 1, "column": 7}],
            "help": ["did you mean `required`?"],
        }])
    );
}

#[test]
fn any_range_of_any_text_renders() {
    let sources = Sources::default();
    for text in ["", "\n", "é", "a\n", "\t漢\n\nb"] {
        let source = sources.add("file", text);
        for start in 0..10 {
            for end in 0..10 {
                let mut diagnostics = Diagnostics::default();
                diagnostics.error(source.span(start..end), "wrong");
                assert!(
                    diagnostics
                        .render(&sources, false)
                        .starts_with("error: wrong")
                );
            }
        }
    }
}

#[test]
fn reports_are_sorted_and_hold_no_repeats() {
    let sources = Sources::default();
    let (second, first) = (sources.add("b", "xy"), sources.add("a", "xy"));
    let mut diagnostics = Diagnostics::default();
    diagnostics.warning(second.span(0..1), "warning");
    assert!(!diagnostics.has_errors());
    diagnostics.error(second.span(1..2), "b2");
    diagnostics.error(second.span(0..1), "b1");
    diagnostics.error(first.span(0..1), "a1");
    diagnostics.error(first.span(0..1), "a1");
    diagnostics.error(Span::default(), "nowhere");

    let report = diagnostics.to_json(&sources);
    let messages: Vec<_> = report
        .as_array()
        .unwrap()
        .iter()
        .map(|d| &d["message"])
        .collect();
    assert_eq!(messages, ["warning", "nowhere", "a1", "b1", "b2"]);
    assert_eq!(diagnostics.count(Severity::Error), 4);
}

#[test]
fn suggestions_are_near_or_absent() {
    let names = ["maxSize", "minSize", "name", "ipAddress"];
    assert_eq!(nearest("max_size", names), Some("maxSize"));
    assert_eq!(nearest("nmae", names), Some("name"));
    assert_eq!(nearest("IPAdress", names), Some("ipAddress"));
    assert_eq!(nearest("colour", names), None);
    assert_eq!(nearest("", names), None);
}
