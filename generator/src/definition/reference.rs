//! Keeps the key reference and the committed JSON Schema in step with the declarations.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::schema::{SCHEMA_FILE, json_schema, slug, vocabularies};
use super::vocabulary::{Form, Vocabulary};

const REFRESH: &str = "UPDATE_DOCS";
const MARKER: &str =
    "<!-- The rest is written from the declarations in generator/src/definition. -->\n";

#[test]
fn the_reference_lists_every_key() {
    let path = in_docs("definitions.md");
    let page = committed(&path);
    let (guide, _) = page.split_once(MARKER).expect("the page has its marker");
    let tables: String = vocabularies().into_iter().map(table).collect();
    assert_fresh(&path, &format!("{guide}{MARKER}{tables}"));
}

#[test]
fn the_committed_schema_is_fresh() {
    assert_fresh(&in_docs(SCHEMA_FILE), &json_schema());
}

#[test]
fn no_two_vocabularies_share_a_name() {
    let mut names = HashSet::new();
    for vocabulary in vocabularies() {
        assert!(names.insert(slug(vocabulary)), "{}", vocabulary.name);
    }
}

fn in_docs(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("docs")
        .join(name)
}

fn committed(path: &Path) -> String {
    std::fs::read_to_string(path)
        .unwrap_or_default()
        .replace("\r\n", "\n")
}

fn assert_fresh(path: &Path, expected: &str) {
    if std::env::var_os(REFRESH).is_some() {
        std::fs::write(path, expected).unwrap();
    }
    assert!(
        committed(path) == expected,
        "{} is stale: run `{REFRESH}=1 cargo test --lib definition::reference`",
        path.display()
    );
}

fn table(vocabulary: &Vocabulary) -> String {
    let (initial, rest) = vocabulary.name.split_at(1);
    let initial = if rest.contains('.') {
        initial.to_owned()
    } else {
        initial.to_uppercase()
    };
    let mut text = format!("\n### {initial}{rest}\n\n| Key | Value | Meaning |\n|---|---|---|\n");
    for key in vocabulary.keys {
        let required = if vocabulary.required.contains(&key.name()) {
            ", required"
        } else {
            ""
        };
        let (name, value, meaning) = (key.name(), describe(key.form), key.description.trim());
        text += &format!("| `{name}` | {value}{required} | {meaning} |\n");
    }
    if !vocabulary.no_effect.is_empty() {
        text += &format!(
            "\nAccepted with no effect: `{}`.\n",
            vocabulary.no_effect.join("`, `")
        );
    }
    text
}

fn describe(form: Form) -> String {
    match form {
        Form::Any => "any".into(),
        Form::Boolean => "boolean".into(),
        Form::Integer => "integer".into(),
        Form::Number => "number".into(),
        Form::Text => "text".into(),
        Form::Hooks => "hooks".into(),
        Form::Choice(words) => format!("`{}`", words.join("`, `")),
        Form::Switch(options) => format!("boolean or {}", describe(*options)),
        Form::List(item) => format!("list of {}", describe(*item)),
        Form::Map(value) => format!("mapping to {}", describe(*value)),
        Form::Record(get) => format!("[{}](#{})", get().name, slug(get())),
    }
}
