//! Rewrites the YAML of older Magic Modules releases into today's vocabulary.
//!
//! Only spellings change here. What the generator of the day derived from them is a matter of the era.

use crate::definition::FieldType;
use crate::diagnostic::Diagnostics;
use crate::read::{Entry, Node, Value};

/// The older spellings in one kind of mapping.
struct Spellings {
    /// Old key and new key.
    renamed: &'static [(&'static str, &'static str)],
    /// Keys that never steered the Terraform provider, and are gone today.
    dropped: &'static [&'static str],
}

const PRODUCT: Spellings = Spellings {
    renamed: &[],
    dropped: &["apis_required", "cgc_only"],
};
const RESOURCE: Spellings = Spellings {
    renamed: &[
        ("cgc_only", "exclude_resource"),
        ("datasource", "datasource_experimental"),
        ("input", "immutable"),
        ("skip_attribution_label", "exclude_attribution_label"),
        ("skip_default_cdiff", "exclude_default_cdiff"),
        ("skip_delete", "exclude_delete"),
        ("skip_read", "exclude_read"),
    ],
    dropped: &["collection_url", "exclude_validator", "skip_sweeper"],
};
const FIELD: Spellings = Spellings {
    renamed: &[
        ("input", "immutable"),
        ("skip_docs_values", "exclude_docs_values"),
        ("values", "enum_values"),
    ],
    dropped: &["pattern"],
};
const EXAMPLE: Spellings = Spellings {
    renamed: &[
        ("skip_docs", "exclude_docs"),
        ("skip_import_test", "exclude_import_test"),
    ],
    dropped: &["cloud_docs_region_tag", "pull_external"],
};
const ASYNC: Spellings = Spellings {
    renamed: &[],
    dropped: &["error", "status"],
};
const OPERATION: Spellings = Spellings {
    renamed: &[],
    dropped: &["kind", "path", "wait_ms"],
};
const IAM_POLICY: Spellings = Spellings {
    renamed: &[],
    dropped: &["exclude_validator", "skip_import_test"],
};
const NESTED_QUERY: Spellings = Spellings {
    renamed: &[],
    dropped: &["kind"],
};

impl Spellings {
    fn apply(&self, node: &mut Node) {
        let Value::Mapping(entries) = &mut node.value else {
            return;
        };
        // The keys for Magic Modules' asset converter, `tgc`, came and went by the month.
        entries.retain(|Entry { key, .. }| {
            !self.dropped.contains(&key.as_str()) && !key.split('_').any(|word| word == "tgc")
        });
        for Entry { key, .. } in entries {
            if let Some((_, new)) = self.renamed.iter().find(|(old, _)| **key == *old) {
                key.value = (*new).to_owned();
            }
        }
    }
}

pub(super) fn is_ruby(node: &Node) -> bool {
    ruby_class(node).is_some()
}

/// While Magic Modules moved from Ruby to Go, a converted copy stood beside each file.
pub(super) fn is_draft(file: &str) -> bool {
    file.starts_with("go_")
}

/// A Ruby-tagged `terraform.yaml` is an ERB template, whose only tag lists files to copy.
pub(super) fn comment_out_erb(text: String) -> String {
    if !text.contains("!ruby/object:") {
        return text;
    }
    let comment_out = |line: &str| match line.trim_start().starts_with("<%") {
        true => line.replacen('<', "#", 1),
        false => line.to_owned(),
    };
    text.split_inclusive('\n').map(comment_out).collect()
}

pub(super) fn product(node: &mut Node) {
    symbols_to_text(node);
    PRODUCT.apply(node);
    if let Some(waiting) = node.get_mut("async") {
        r#async(waiting);
    }
}

pub(super) fn resource(node: &mut Node, diagnostics: &mut Diagnostics) {
    symbols_to_text(node);
    RESOURCE.apply(node);
    if let Some(hook) = node
        .get_mut("custom_code")
        .and_then(|code| code.remove("resource_definition"))
    {
        let mut hooks = node
            .get("custom_diff")
            .map_or(Vec::new(), |list| list.items().to_vec());
        hooks.push(hook.value);
        node.insert(
            "custom_diff",
            Node::new(Value::Sequence(hooks), hook.key.span),
        );
    }
    let Value::Mapping(entries) = &mut node.value else {
        return;
    };
    for Entry { key, value } in entries {
        match key.as_str() {
            "async" => r#async(value),
            "iam_policy" => IAM_POLICY.apply(value),
            "nested_query" => NESTED_QUERY.apply(value),
            "examples" => value.children_mut().for_each(example),
            "parameters" | "properties" | "virtual_fields" | "fields" => {
                value
                    .children_mut()
                    .for_each(|child| field(child, diagnostics));
            }
            _ => {}
        }
    }
}

/// Turns a Ruby-tagged `terraform.yaml` into an override of ours.
pub(super) fn overrides(mut file: Node, diagnostics: &mut Diagnostics) -> Node {
    let span = file.span;
    let empty = || Node::new(Value::Mapping(Vec::new()), span);
    let mut resources = file
        .remove("overrides")
        .map_or_else(empty, |entry| entry.value);
    for keys in resources.children_mut() {
        drop_overlooked(
            keys,
            "parameters",
            "list them under `properties`",
            diagnostics,
        );
        if let Some(Entry {
            value: mut fields, ..
        }) = keys.remove("properties")
        {
            for field in fields.children_mut() {
                drop_overlooked(
                    field,
                    "properties",
                    "name a nested field by its dotted path",
                    diagnostics,
                );
            }
            keys.insert("fields", fields);
        }
        resource(keys, diagnostics);
    }
    file.remove("files");
    for Entry { key, value } in resources
        .remove("product")
        .iter()
        .flat_map(|e| e.value.entries())
    {
        file.insert(key, value.clone());
    }
    let mut ours = empty();
    ours.insert("product", file);
    ours.insert("resources", resources);
    ours
}

fn drop_overlooked(node: &mut Node, key: &str, fix: &str, diagnostics: &mut Diagnostics) {
    if let Some(entry) = node.remove(key) {
        diagnostics
            .warning(entry.key.span, format!("`{key}` has no effect here"))
            .help(fix);
    }
}

fn field(node: &mut Node, diagnostics: &mut Diagnostics) {
    // An `item_type` may be no more than the name of a class.
    let class = node.as_str().or(ruby_class(node));
    if let Some(class) = class.and_then(|class| class.strip_prefix("Api::Type::")) {
        let name = Value::Quoted(class.to_owned());
        if !matches!(node.value, Value::Mapping(_)) {
            node.value = Value::Mapping(Vec::new());
        }
        if node.get("type").is_none() {
            node.insert("type", Node::new(name, node.span));
        }
    }
    if let Some(name) = node.get_mut("type")
        && let Some(old) = name.as_str()
    {
        let new = match old.trim_start_matches("Api::Type::") {
            "Long" => "Integer",
            "Constant" | "Path" => "String",
            known if FieldType::WORDS.contains(&known) => known,
            unknown => {
                diagnostics
                    .warning(name.span, format!("unknown type `{unknown}`"))
                    .help("Magic Modules took it for `String`, and so does tfsmith")
                    .suggest(unknown, FieldType::WORDS);
                "String"
            }
        };
        name.value = Value::Quoted(new.to_owned());
    }
    if ruby_class(node) == Some("Api::Type::Constant") {
        node.remove("value");
    }
    FIELD.apply(node);

    // Before `write_only` added the twins, authors declared them, and put the flag on the twin.
    let name = node.get("name").and_then(Node::as_str).unwrap_or_default();
    if (name.ends_with("Wo") || name.ends_with("_wo"))
        && let Some(flag) = node.remove("write_only")
    {
        node.insert("write_only_legacy", flag.value);
    }

    let Value::Mapping(entries) = &mut node.value else {
        return;
    };
    for Entry { key, value } in entries {
        match key.as_str() {
            "properties" => value
                .children_mut()
                .for_each(|child| field(child, diagnostics)),
            "item_type" | "value_type" => field(value, diagnostics),
            _ => {}
        }
    }
}

fn example(node: &mut Node) {
    EXAMPLE.apply(node);
    if let Some(flag) = node
        .get("skip_test")
        .filter(|flag| flag.as_bool().is_some())
    {
        node.insert("exclude_test", flag.clone());
    }
}

fn r#async(node: &mut Node) {
    if ruby_class(node).is_some_and(|class| class.ends_with("::PollAsync")) {
        node.insert(
            "type",
            Node::new(Value::Quoted("PollAsync".into()), node.span),
        );
    }
    ASYNC.apply(node);
    for part in ["operation", "result"] {
        if let Some(part) = node.get_mut(part) {
            OPERATION.apply(part);
        }
    }
}

/// In a Ruby file `:POST` and `:"two words"` are symbols. In a plain one they are text as they stand.
fn symbols_to_text(file: &mut Node) {
    fn convert(node: &mut Node) {
        if let Value::Plain(text) = &node.value
            && let Some(name) = text.strip_prefix(':').filter(|name| !name.is_empty())
        {
            node.value = Value::Quoted(name.trim_matches(['"', '\'']).to_owned());
        }
        node.children_mut().for_each(convert);
    }
    if is_ruby(file) {
        convert(file);
    }
}

fn ruby_class(node: &Node) -> Option<&str> {
    node.tag.as_deref()?.strip_prefix("ruby/object:")
}
