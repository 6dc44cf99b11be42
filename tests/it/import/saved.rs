//! Documents as other programs write and save them.

use super::jars::Jars;
use super::{ORCHARD, assert_fields, definition, imported, imported_as_sdk};
use crate::support::Project;

#[test]
fn utf16_gives_the_same_definitions() {
    let saved = format!("\u{feff}{}", ORCHARD.replace('\n', "\r\n"));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let project = Project::empty();
        project.write("api", Vec::from_iter(saved.encode_utf16().flat_map(order)));
        project.run(&["import", "api"]).succeeds();
        assert_eq!(
            project.files("api-specs"),
            imported(ORCHARD).files("api-specs")
        );
    }
}

#[test]
fn what_only_json_allows_reaches_the_provider() {
    let jars = Jars::with("{label: {type: string, description: TEXT}, KEY: {type: string}}");
    let key = "k".repeat(1100);
    let text = "It\u{92}s\\n\u{2028}full\u{85}\u{ffff}.";
    let project = imported(&jars.text().replace("TEXT", text).replace("KEY", &key));
    let inspected = project.run(&["inspect", "--format", "json"]);
    inspected.succeeds().prints("It\u{92}s").prints(&key);
    project.run(&["generate"]).succeeds();
}

#[test]
fn numbers_are_whole_however_they_are_written() {
    let properties = "
        label: {type: string, minLength: 1.0, maxLength: 40.0}
        size: {type: integer, default: 2.0, maximum: 1e3}
        fill: {type: number, minimum: 0.25, example: 0.5}";
    let project = imported_as_sdk(&Jars::with(properties).text());
    let expected = "
        label: {type: String, validation: {min_length: 1, max_length: 40}}
        size: {type: Integer, default_value: 2, validation: {max: 1000}}
        fill: {type: Double, default_from_api: true, validation: {min: 0.25}, sample: 0.5}";
    assert_fields(&definition(&project, "jars/Jar"), expected);
    project.write(
        "overrides/jars/terraform.yaml",
        "resources: {Jar: {fields: {label: {validation: {max_length: 30.0}}}}}",
    );
    project
        .run(&["inspect"])
        .succeeds()
        .prints("sample: 0.5\n")
        .prints("max: 30\n");
}
