//! Fields: what Terraform sees of each, and how it travels as JSON.

use serde::Serialize;

use super::{Hook, is_false};
use crate::diagnostic::Span;
use crate::model::path;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Field {
    /// The attribute's name.
    pub name: String,
    pub json_name: String,
    /// Its name in an override. A field that no definition declares has none.
    #[serde(skip)]
    pub declared_name: String,
    /// The resource that it refers to, and the field of that, which may be empty.
    #[serde(skip)]
    pub refers_to: Option<(String, String)>,
    #[serde(skip)]
    pub span: Span,
    pub description: String,
    pub kind: Kind,
    pub presence: Presence,
    /// Whether an object's block has no limit of one, as is so for one that the API sets.
    #[serde(skip)]
    pub unlimited: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub force_new: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub sensitive: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub write_only: bool,
    /// Whether a block is published as an attribute.
    #[serde(skip_serializing_if = "is_false")]
    pub as_attribute: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<Literal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deprecation: Option<String>,
    #[serde(skip_serializing_if = "Groups::is_empty")]
    pub groups: Groups,
    /// The only texts that a configuration may give it, or each of its items. Empty for any.
    #[serde(skip)]
    pub allowed: Vec<String>,
    /// Checks on the value or, for a list, on each item.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<Check>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suppress: Option<Hook>,
    /// Whether it has a suppressor, written or not.
    #[serde(skip)]
    pub names_suppressor: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normalize: Option<Hook>,
    /// How it is sent, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub send: Option<Sending>,
    pub read: Reading,
    /// Present if it is one of the alternatives in its object.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<Variant>,
    /// Present on each field of a product with exact typing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<Exact>,
    /// A value for generated tests, where none can be derived.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample: Option<serde_json::Value>,
    /// A value for its page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<serde_json::Value>,
    /// The shared shape that it is an instance of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Variant {
    /// Its fields lie in the enclosing JSON object, beside these tags.
    Fields(Vec<(String, Literal)>),
    /// It is a JSON field like any other.
    Key,
}

/// What exact typing knows of a field.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Exact {
    /// No update changes this output.
    #[serde(skip_serializing_if = "is_false")]
    pub stable: bool,
    /// Reads leave it as it is.
    #[serde(skip_serializing_if = "is_false")]
    pub unread: bool,
    /// To add it or to take it away replaces nothing.
    #[serde(skip_serializing_if = "is_false")]
    pub once_set: bool,
    /// It is one of the fields that tell the items of its list apart.
    #[serde(skip_serializing_if = "is_false")]
    pub list_key: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server_default: Option<Literal>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Kind {
    Value {
        #[serde(rename = "type")]
        ty: Leaf,
    },
    /// An array of values.
    List { item: Leaf, collection: Collection },
    /// An object, as a block that stands once.
    Object { fields: Vec<Field> },
    /// An object whose fields are attributes of the enclosing block. It is no attribute itself.
    Inline { fields: Vec<Field> },
    /// An array of objects, as repeated blocks.
    Objects {
        fields: Vec<Field>,
        collection: Collection,
    },
    /// A map of objects, as a set of blocks. The first field is the key, and is not in the objects.
    Keyed {
        fields: Vec<Field>,
        collection: Collection,
    },
    /// Values or objects in more lists and maps than blocks can be, or an object within those.
    Nested {
        /// The outermost comes first.
        layers: Vec<Layer>,
        /// The limits of the outermost.
        collection: Collection,
        /// What lies innermost, unless that is an object of `fields`.
        #[serde(skip_serializing_if = "Option::is_none")]
        leaf: Option<Leaf>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        fields: Vec<Field>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Layer {
    List,
    Set,
    Map,
}

/// A type that has no fields.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Leaf {
    String,
    Int,
    Float,
    Bool,
    /// Any JSON, as text.
    Json,
    /// A map from text to text.
    Map,
    #[serde(untagged)]
    Enum(Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Collection {
    /// Whether order is of no account.
    #[serde(skip_serializing_if = "is_false")]
    pub set: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set_key: Option<Hook>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
    Required,
    Optional,
    Computed,
    OptionalComputed,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Literal {
    String(String),
    Int(i64),
    Float(f64),
    Bool(bool),
    /// A collection, with the names of attributes, and with each block as a list.
    Json(serde_json::Value),
}

/// Rules between fields, as absolute paths such as `a.0.b`. Each path names an attribute.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Groups {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conflicts_with: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exactly_one_of: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub at_least_one_of: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub required_with: Vec<String>,
}

/// A check on a configured value.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Check {
    /// What the check demands, for those who sample values or compare releases.
    pub rule: Rule,
    /// What runs it. A named hook that is not written has none.
    #[serde(skip)]
    pub hook: Option<Hook>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "rule", rename_all = "snake_case")]
pub(crate) enum Rule {
    Pattern {
        regex: String,
    },
    Range {
        min: Option<f64>,
        max: Option<f64>,
    },
    Length {
        min: Option<u32>,
        max: Option<u32>,
    },
    /// A hook, as the definition names it.
    Named {
        call: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Sending {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hook: Option<Hook>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key_hook: Option<Hook>,
    #[serde(skip_serializing_if = "is_false")]
    pub even_empty: bool,
    /// Its text is a number in JSON.
    #[serde(skip_serializing_if = "is_false")]
    pub as_number: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub nullable: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub allow_empty_object: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "from", rename_all = "snake_case")]
pub(crate) enum Reading {
    /// From the reply.
    Reply {
        #[serde(skip_serializing_if = "Option::is_none")]
        hook: Option<Hook>,
        #[serde(skip_serializing_if = "is_false")]
        allow_empty_object: bool,
    },
    /// From the reply, but only the keys that state already has.
    KnownKeys,
    /// From state. An empty value takes the fallback.
    State {
        #[serde(skip_serializing_if = "Option::is_none")]
        fallback: Option<Literal>,
    },
    /// From nowhere: a read leaves it empty.
    Nowhere,
}

impl Field {
    /// An optional attribute that lives in state only.
    pub fn local(name: &str, ty: Leaf, description: &str, span: Span) -> Self {
        Self {
            name: name.to_owned(),
            json_name: name.to_owned(),
            declared_name: String::new(),
            refers_to: None,
            span,
            description: description.to_owned(),
            kind: Kind::Value { ty },
            presence: Presence::Optional,
            unlimited: false,
            force_new: false,
            sensitive: false,
            write_only: false,
            as_attribute: false,
            default: None,
            deprecation: None,
            groups: Groups::default(),
            allowed: Vec::new(),
            checks: Vec::new(),
            suppress: None,
            names_suppressor: false,
            normalize: None,
            send: None,
            read: Reading::State { fallback: None },
            variant: None,
            exact: None,
            sample: None,
            example: None,
            shape: None,
        }
    }

    /// The fields directly below it.
    pub fn children(&self) -> &[Field] {
        match &self.kind {
            Kind::Value { .. } | Kind::List { .. } => &[],
            Kind::Object { fields }
            | Kind::Inline { fields }
            | Kind::Objects { fields, .. }
            | Kind::Keyed { fields, .. }
            | Kind::Nested { fields, .. } => fields,
        }
    }

    pub fn children_mut(&mut self) -> Option<&mut Vec<Field>> {
        match &mut self.kind {
            Kind::Value { .. } | Kind::List { .. } | Kind::Nested { leaf: Some(_), .. } => None,
            Kind::Object { fields }
            | Kind::Inline { fields }
            | Kind::Objects { fields, .. }
            | Kind::Keyed { fields, .. }
            | Kind::Nested { fields, .. } => Some(fields),
        }
    }

    /// What it holds, or what each of its items does, unless that is an object.
    pub fn leaf(&self) -> Option<&Leaf> {
        match &self.kind {
            Kind::Value { ty: leaf } | Kind::List { item: leaf, .. } => Some(leaf),
            Kind::Nested { leaf, .. } => leaf.as_ref(),
            _ => None,
        }
    }

    /// The attributes of its objects, as Terraform has them.
    pub fn members(&self) -> Vec<&Field> {
        let has_own_keys = self.exact.is_some() && matches!(self.kind, Kind::Keyed { .. });
        attributes(self.children()).split_off(usize::from(has_own_keys).min(self.children().len()))
    }

    /// The lists, sets and maps around its values or objects in Terraform, outermost first. To the
    /// SDK's typing, a block that stands once is a list too.
    pub fn layers(&self) -> Vec<Layer> {
        let is_set = self.collection().is_some_and(|collection| collection.set);
        match (&self.kind, &self.exact) {
            (Kind::Nested { layers, .. }, _) => layers.clone(),
            (Kind::Value { .. } | Kind::Inline { .. }, _) | (Kind::Object { .. }, Some(_)) => {
                vec![]
            }
            (Kind::Keyed { .. }, Some(_)) => vec![Layer::Map],
            _ if is_set => vec![Layer::Set],
            _ => vec![Layer::List],
        }
    }

    /// Whether its checks and allowed texts are for each value of a map.
    pub fn checks_entries(&self) -> bool {
        matches!(&self.kind, Kind::Nested { layers, .. } if layers.contains(&Layer::Map))
            && !(self.checks.is_empty() && self.allowed.is_empty())
    }

    pub fn collection(&self) -> Option<&Collection> {
        match &self.kind {
            Kind::List { collection, .. }
            | Kind::Objects { collection, .. }
            | Kind::Keyed { collection, .. }
            | Kind::Nested { collection, .. } => Some(collection),
            Kind::Value { .. } | Kind::Object { .. } | Kind::Inline { .. } => None,
        }
    }
}

impl Layer {
    pub fn word(self) -> &'static str {
        match self {
            Self::List => "list",
            Self::Set => "set",
            Self::Map => "map",
        }
    }
}

impl Groups {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// The attributes of the block that holds `fields`: inline objects give way to their fields.
pub(crate) fn attributes(fields: &[Field]) -> Vec<&Field> {
    fields
        .iter()
        .flat_map(|field| match &field.kind {
            Kind::Inline { fields } => attributes(fields),
            _ => vec![field],
        })
        .collect()
}

/// The attribute at a dotted path, with or without indexes.
pub(crate) fn attribute_at<'a>(fields: &'a [Field], path: &str) -> Option<&'a Field> {
    let mut steps = path::names(path);
    let first = named(fields, steps.next()?)?;
    steps.try_fold(first, |field, step| named(field.children(), step))
}

fn named<'a>(fields: &'a [Field], name: &str) -> Option<&'a Field> {
    fields.iter().find_map(|field| match &field.kind {
        Kind::Inline { fields } => named(fields, name),
        _ => (field.name == name).then_some(field),
    })
}
