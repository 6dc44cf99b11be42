//! Where a body holds an object's fields, and the envelope that says so.

use serde_json::{Value as Json, json};

use super::envelope::{id_names, wrapper};
use super::media::Body;
use super::paths::Route;
use crate::import::names::{identifier, singular};
use crate::import::schema::{Kind, Schema, Shape};
use crate::model::envelope::FIELDS;
use crate::model::template::placeholder;

/// The fields in a body, and what lies around them.
#[derive(Clone, Default)]
pub(super) struct Payload<'d> {
    pub fields: Shape<'d>,
    /// From the top of the body down to the fields.
    steps: Vec<Step<'d>>,
    /// The one field whose value stands there alone, with no key.
    bare: Option<&'d str>,
    /// What names the action, at the top.
    tag: Option<(&'d str, String)>,
    /// The key at the top that repeats the object's `id`.
    id_beside: Option<&'d str>,
    /// The keys that it spells otherwise than `fields` does, and theirs.
    spellings: Vec<(&'d str, &'d str)>,
}

#[derive(Clone, Copy)]
enum Step<'d> {
    Key(&'d str),
    /// The only item of a list.
    Item,
}

impl<'d> Payload<'d> {
    /// A body that is the fields, with no more around it than an action's tag.
    pub fn flat(write: Route<'_, 'd>) -> Self {
        Self {
            fields: write.takes().cloned().unwrap_or_default(),
            tag: write.tag.clone(),
            ..Self::default()
        }
    }

    /// The body of a write of one object, of which `read` is what a read gives.
    pub fn of_object(
        write: Route<'_, 'd>,
        noun: &str,
        read: &Shape<'d>,
    ) -> Result<Self, &'static str> {
        let payload = Self::flat(write);
        let body = &payload.fields;
        let holds_objects = |list: &Shape| {
            list.kind == Kind::Array
                && list
                    .element()
                    .is_some_and(|item| !item.properties.is_empty())
        };
        let only = (body.properties.keys().next().copied())
            .filter(|key| body.properties.len() == 1 && !read.properties.contains_key(key));
        match (write.body(), only) {
            (Body::JsonPatch | Body::Other, _) => {
                Err("the body of a create is neither JSON nor a form")
            }
            (Body::None, _) => Ok(payload),
            _ if let Some((key, id)) = wrapper_and_id(body, noun, read) => Ok(Self {
                id_beside: Some(id),
                ..payload.within(key)
            }),
            (_, Some(key)) if wrapper(body, noun) == Some(key) => Ok(payload.within(key)),
            (_, Some(key))
                if !read.properties.is_empty()
                    && body.property(key).is_some_and(|own| holds_objects(&own)) =>
            {
                Ok(payload.within(key).first_item())
            }
            // A body that may also be a list, to create several at once, still has the object's properties.
            _ if !body.properties.is_empty() => Ok(payload),
            _ if holds_objects(body) => Ok(payload.first_item()),
            _ => Err("the body of a create is not one object with properties"),
        }
    }

    /// The body of a write to an item, which may wrap its fields.
    pub fn of_item(write: Route<'_, 'd>) -> Self {
        let payload = Self::flat(write);
        match wrapper(&payload.fields, &write.noun())
            .filter(|key| payload.fields.properties.len() == 1 && singular(key) == write.noun())
        {
            Some(key) => payload.within(key),
            None => payload,
        }
    }

    /// The body of a write that adds or removes members, of which it is given one. `noun` names a bare id.
    pub fn of_member(write: Route<'_, 'd>, noun: &'d str) -> Self {
        let mut payload = Self::flat(write);
        let mut name = noun;
        let body = &payload.fields;
        let mut keys = body.properties.keys().copied();
        let main = match Vec::from_iter(&body.required)[..] {
            [only] => Some(*only),
            _ => keys.next().filter(|_| keys.next().is_none()),
        };
        if let Some((key, inner)) = main.and_then(|key| Some((key, body.property(key)?)))
            && (inner.kind == Kind::Array
                || (body.properties.len() == 1 && !inner.properties.is_empty()))
        {
            (payload, name) = (payload.within(key), key);
        }
        if payload.fields.kind == Kind::Array {
            payload = payload.first_item();
            if payload.fields.kind.identifies() {
                payload = payload.into_value_of(name.strip_suffix('s').unwrap_or(name));
            }
        }
        payload.fields.alternatives = None;
        payload
    }

    /// Takes what it now stands at for the value of one field.
    pub fn into_value_of(mut self, name: &'d str) -> Self {
        self.fields = holding(name, &self.fields);
        self.bare = Some(name);
        self
    }

    /// A reply with its object under a key, or as the only item of a list, or both.
    pub fn of_reply(reply: Shape<'d>, key: Option<&'d str>) -> Self {
        let mut payload = Self {
            fields: reply,
            ..Self::default()
        };
        if let Some(key) = key {
            payload = payload.within(key);
        }
        payload
    }

    /// Gives single values the keys by which they are written, where only the spelling differs.
    pub fn respell(&mut self, written: impl Iterator<Item = &'d str>) {
        let fields = &mut self.fields;
        for key in written {
            let is_twin = |own: &&str| {
                let is_single = |own: Shape| ![Kind::Object, Kind::Array].contains(&own.kind);
                identifier(own) == identifier(key) && fields.property(own).is_some_and(is_single)
            };
            if let Some(twin) = fields.properties.keys().copied().find(is_twin)
                && !fields.properties.contains_key(key)
                && let Some(schema) = fields.properties.shift_remove(twin)
            {
                fields.properties.insert(key, schema);
                self.spellings.push((twin, key));
            }
        }
    }

    /// Whether it has a key, in either spelling.
    pub fn has(&self, key: &str) -> bool {
        self.fields.properties.contains_key(key)
            || self.spellings.iter().any(|(own, _)| *own == key)
    }

    /// The same fields, of which none is required.
    pub fn optional(&self) -> Self {
        let mut payload = self.clone();
        payload.fields.required.clear();
        payload
    }

    pub fn within(mut self, key: &'d str) -> Self {
        self.fields = self.fields.property(key).unwrap_or_default();
        self.steps.push(Step::Key(key));
        self
    }

    pub fn first_item(mut self) -> Self {
        self.fields = self.fields.element().unwrap_or_default();
        self.steps.push(Step::Item);
        self
    }

    /// The key that it is wrapped in, if no more than that need be said of it.
    pub fn wrapper(&self) -> Option<&'d str> {
        match self.steps[..] {
            [Step::Key(key)] if self.has_only_fields() => Some(key),
            _ => None,
        }
    }

    pub fn tagged(&self) -> bool {
        self.tag.is_some()
    }

    pub fn is_flat(&self) -> bool {
        self.steps.is_empty() && self.has_only_fields()
    }

    fn has_only_fields(&self) -> bool {
        self.bare.is_none()
            && self.tag.is_none()
            && self.id_beside.is_none()
            && self.spellings.is_empty()
    }

    /// Its envelope with all the fields, and these members beside them.
    pub fn envelope(&self, attribute: &dyn Fn(&str) -> String, members: Vec<(&str, Json)>) -> Json {
        let respelled = (self.spellings.iter()).map(|(own, key)| (*own, value_of(&attribute(key))));
        let members = Vec::from_iter(members.into_iter().chain(respelled));
        match members.is_empty() {
            true if self.tag.is_none() || !self.steps.is_empty() => {
                self.around(attribute, FIELDS.into())
            }
            _ => self.around(
                attribute,
                Json::from_iter(members.into_iter().chain([(FIELDS, true.into())])),
            ),
        }
    }

    /// Its envelope with these members alone.
    pub fn envelope_of(
        &self,
        attribute: &dyn Fn(&str) -> String,
        members: Vec<(&str, Json)>,
    ) -> Json {
        self.around(attribute, Json::from_iter(members))
    }

    fn around(&self, attribute: &dyn Fn(&str) -> String, fields: Json) -> Json {
        let inner = self.bare.map_or(fields, |key| value_of(&attribute(key)));
        let mut envelope = self.steps.iter().rfold(inner, |inner, step| match step {
            Step::Key(key) => json!({ *key: inner }),
            Step::Item => json!([inner]),
        });
        if let Json::Object(top) = &mut envelope {
            top.extend(
                (self.tag.iter()).map(|(key, tag)| ((*key).to_owned(), tag.as_str().into())),
            );
            top.extend(
                self.id_beside
                    .map(|key| (key.to_owned(), value_of(&attribute("id")))),
            );
        }
        envelope
    }
}

/// The keys of a body such as `{"rule": {…}, "rule_id": 7}`.
fn wrapper_and_id<'d>(body: &Shape<'d>, noun: &str, read: &Shape) -> Option<(&'d str, &'d str)> {
    let key = wrapper(body, noun).filter(|key| !read.properties.contains_key(key))?;
    let others = Vec::from_iter(body.properties.keys().copied().filter(|own| *own != key));
    let is_id =
        |own: &str| id_names(noun).contains(&identifier(own)) && read.properties.contains_key("id");
    matches!(others[..], [id] if is_id(id)).then(|| (key, others[0]))
}

/// What stands for an attribute in an envelope.
pub(super) fn value_of(attribute: &str) -> Json {
    placeholder(attribute).into()
}

/// An object whose one required property has this shape.
pub(super) fn holding<'d>(name: &'d str, value: &Shape<'d>) -> Shape<'d> {
    Shape {
        kind: Kind::Object,
        properties: [(name, schema_of(value))].into(),
        required: [name].into(),
        ..Shape::default()
    }
}

pub(super) fn schema_of<'d>(shape: &Shape<'d>) -> Schema<'d> {
    Schema::All(shape.written.iter().copied().map(Schema::Written).collect())
}
