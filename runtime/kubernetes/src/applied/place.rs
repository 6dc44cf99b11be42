//! A value of an object, and who wants it.

use serde_json::json;
use tfsmith_rest::{Json, JsonField, JsonPath, JsonShape, path};

use super::MANAGED_FIELDS;
use super::claim::{has_key, is_our_entry, key_in, may_have_key};

pub(super) struct Place<'a> {
    /// As JSON Patch names it.
    pub pointer: String,
    /// As the server's refusals name it.
    pub field: String,
    /// As `fieldsV1` names it.
    steps: Vec<String>,
    pub held: &'a Json,
    shape: JsonShape,
    /// Items and the entries of maps are no fields.
    declared: Option<JsonField>,
    pub sent: Option<&'a Json>,
    /// What each manager's `fieldsV1` has there.
    ours: Option<&'a Json>,
    others: Vec<&'a Json>,
}

impl<'a> Place<'a> {
    /// The object that the server holds, beside the body of an apply.
    pub fn root(held: &'a Json, sent: &'a Json, shape: JsonShape) -> Self {
        let entries = held.items(MANAGED_FIELDS).iter();
        let (ours, others): (Vec<_>, Vec<_>) = entries.partition(|own| is_our_entry(own));
        Self {
            pointer: String::new(),
            field: String::new(),
            steps: Vec::new(),
            shape,
            declared: None,
            held,
            sent: Some(sent),
            ours: ours.first().map(|own| &own["fieldsV1"]),
            others: others.iter().map(|own| &own["fieldsV1"]).collect(),
        }
    }

    /// Whether the apply removes it. To own a part of an item or an entry does not keep that, as it does a field.
    pub fn leaves(&self) -> bool {
        let keeps =
            |set: &&Json| self.declared.is_some() || set.is_empty() || set.get(".").is_some();
        self.ours.is_some() && self.sent.is_none() && !self.others.iter().any(keeps)
    }

    /// Whether it is the default of its field, which nobody has written since.
    pub fn holds_default(&self) -> bool {
        self.has_default() && self.ours.is_none() && self.others.is_empty()
    }

    /// Whether a part of it would stay beside what is sent, and that a create would not have.
    pub fn would_merge(&self) -> bool {
        match (self.held, self.sent) {
            (_, None) => !self.has_default(),
            (Json::Array(items), Some(sent)) => {
                self.shape.has_distinct_items() && !items.is_empty() && self.held != sent
            }
            _ => self.parts().iter().any(Self::would_merge),
        }
    }

    fn has_default(&self) -> bool {
        (self.declared.and_then(|own| own.attribute)).is_some_and(|own| own.default.is_some())
    }

    /// Whether only the server has put it there.
    pub fn is_unwanted(&self) -> bool {
        self.ours.is_none() && self.sent.is_none() && self.others.is_empty()
    }

    /// Lists it in a `fieldsV1`, with none of its parts.
    pub fn claim_whole(&self, fields: &mut Json) {
        *self.steps.iter().fold(fields, |set, step| &mut set[step]) = json!({});
    }

    pub fn parts(&self) -> Vec<Self> {
        match self.held {
            Json::Object(fields) => fields
                .iter()
                .map(|(key, own)| self.member(key, own))
                .collect(),
            Json::Array(items) => (0..)
                .zip(items)
                .map(|(at, own)| self.item(at, own))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn member(&self, key: &str, held: &'a Json) -> Self {
        let step = format!("f:{key}");
        Self {
            pointer: path::pointer(&self.pointer, key),
            field: path::join(&self.field, key),
            shape: self.shape.below(key),
            declared: self.shape.field(key),
            held,
            sent: self.sent.and_then(|own| own.get(key)),
            ours: self.ours.and_then(|own| own.get(&step)),
            others: self
                .others
                .iter()
                .filter_map(|own| own.get(&step))
                .collect(),
            steps: [&self.steps[..], &[step]].concat(),
        }
    }

    /// An item that is not ours has no step that we could claim it by, and so passes for wanted.
    fn item(&self, index: usize, held: &'a Json) -> Self {
        let in_set = |set: &'a Json| {
            set.as_object()?.iter().find_map(|(step, below)| {
                let key = key_in(step)?;
                has_key(held, &key).then_some((step, key, below))
            })
        };
        let ours = self.ours.and_then(in_set);
        let mut sent = self.sent.and_then(Json::as_array).into_iter().flatten();
        Self {
            pointer: format!("{}/{index}", self.pointer),
            field: format!("{}[{index}]", self.field),
            shape: self.shape.item(),
            declared: None,
            steps: (self
                .steps
                .iter()
                .chain(ours.as_ref().map(|(step, ..)| *step)))
            .cloned()
            .collect(),
            held,
            sent: match &ours {
                Some((_, key, _)) => sent.find(|own| *own == key || may_have_key(own, key)),
                None => Some(held),
            },
            ours: ours.map(|(.., below)| below),
            others: (self.others.iter())
                .filter_map(|own| Some(in_set(own)?.2))
                .collect(),
        }
    }
}
