//! A configuration as a person would write it.

use tfsmith_model::{Value, path};
use tfsmith_protocol::Block;

use super::target::{Source, Target};
use crate::driver::reshape;
use crate::json::hcl_literal;
use crate::value;

const LATER: &str = "terraform_data.later.output";

/// The value at the path `unknown` comes from a resource that has yet to be created.
pub(super) fn resource(target: &Target, config: &Value, unknown: Option<&str>) -> String {
    let mut writer = Writer {
        unknown,
        later: None,
    };
    let lines = writer.body(&target.schemas.ours.block, config, "");
    let own = enclosed(&format!("resource \"{}\" \"this\"", target.name), lines);
    let later = writer.later.into_iter().flat_map(|input| {
        let header = "resource \"terraform_data\" \"later\"";
        enclosed(header, vec![format!("input = {input}")])
    });
    later.chain(own).map(|line| line + "\n").collect()
}

pub(super) fn data_source(source: &Source, config: &Value) -> String {
    let mut writer = Writer {
        unknown: None,
        later: None,
    };
    let lines = writer.body(&source.blocks.ours, config, "");
    let lines = enclosed(&format!("data \"{}\" \"this\"", source.name), lines);
    lines.into_iter().map(|line| line + "\n").collect()
}

struct Writer<'a> {
    unknown: Option<&'a str>,
    /// What the unknown value turns out to be.
    later: Option<String>,
}

impl Writer<'_> {
    fn body(&mut self, block: &Block, object: &Value, above: &str) -> Vec<String> {
        let mut lines = Vec::new();
        for attribute in &block.attributes {
            let (name, path) = (&attribute.name, path::join(above, &attribute.name));
            let mut value = object.field(name).clone();
            // Nested attributes have other paths than a sample's blocks, so they are written at once.
            let below = self
                .unknown
                .and_then(|own| own.strip_prefix(&path)?.strip_prefix('.'));
            if let Some(below) = below.filter(|_| attribute.nested.is_some()) {
                self.later = Some(self.expression(value::get(&value, below), ""));
                value::set(&mut value, below, Value::Unknown);
                self.unknown = None;
            }
            reshape(attribute, &mut value);
            if !value.is_null() {
                let text = self.expression(&value, &path);
                lines.push(format!("{name} = {text}"));
            }
        }
        for nested in &block.blocks {
            let (name, path) = (&nested.name, path::join(above, &nested.name));
            let objects = match object.field(name) {
                Value::List(objects) => objects.as_slice(),
                Value::Null => &[],
                single => std::slice::from_ref(single),
            };
            for (index, object) in objects.iter().enumerate() {
                let inner = self.body(&nested.block, object, &format!("{path}.{index}"));
                lines.extend(if self.unknown == Some(&path) {
                    self.later = Some("[1]".to_owned());
                    let each = [format!("for_each = {LATER}")].into_iter();
                    let inner = each.chain(enclosed("content", inner));
                    enclosed(&format!("dynamic \"{name}\""), inner.collect())
                } else {
                    enclosed(name, inner)
                });
            }
        }
        lines
    }

    fn expression(&mut self, value: &Value, path: &str) -> String {
        if self.unknown == Some(path) {
            self.unknown = None;
            self.later = Some(self.expression(value, path));
            return LATER.to_owned();
        }
        let mut inner = |step: &str, own| self.expression(own, &path::join(path, step));
        match value {
            Value::Null => "null".to_owned(),
            Value::Unknown => LATER.to_owned(),
            Value::String(text) => quoted(text),
            Value::List(items) => {
                let items = items.iter().enumerate();
                let items = items.map(|(index, own)| inner(&index.to_string(), own));
                format!("[{}]", Vec::from_iter(items).join(", "))
            }
            Value::Map(entries) => {
                let entries = entries.iter();
                let entries =
                    entries.map(|(key, own)| format!("{} = {}", quoted(key), inner(key, own)));
                format!("{{{}}}", Vec::from_iter(entries).join(", "))
            }
            _ => value.to_text(),
        }
    }
}

fn quoted(text: &str) -> String {
    hcl_literal(&text.into())
}

fn enclosed(header: &str, lines: Vec<String>) -> Vec<String> {
    if lines.is_empty() {
        return vec![format!("{header} {{}}")];
    }
    let inner = lines.into_iter().map(|line| format!("  {line}"));
    let opening = [format!("{header} {{")].into_iter();
    opening.chain(inner).chain(["}".to_owned()]).collect()
}
