//! One value as a create, an update and a read each see it.

use crate::import::schema::{Kind, Schema, Shape};

/// A view is absent where that request does not carry the value.
#[derive(Clone, Default)]
pub(in crate::import) struct Views<'d> {
    pub create: Option<Shape<'d>>,
    pub update: Option<Shape<'d>>,
    pub read: Option<Shape<'d>>,
}

impl<'d> Views<'d> {
    pub(super) fn all(&self) -> impl Iterator<Item = &Shape<'d>> {
        self.create.iter().chain(&self.update).chain(&self.read)
    }

    /// The view that decides the type: what the user writes, or else what the server gives.
    pub(super) fn main(&self) -> Option<&Shape<'d>> {
        self.all().next()
    }

    pub(super) fn is_settable(&self) -> bool {
        self.create.is_some() || self.update.is_some()
    }

    fn map(&self, view: impl Fn(&Shape<'d>) -> Option<Shape<'d>>) -> Self {
        Views {
            create: self.create.as_ref().and_then(&view),
            update: self.update.as_ref().and_then(&view),
            read: self.read.as_ref().and_then(&view),
        }
    }

    pub(super) fn property(&self, name: &str, is_top: bool) -> Self {
        // An object that lists no properties, where another view does, is only described less well.
        let is_open = |shape: &Shape| shape.properties.is_empty() && !is_top;
        let described = || self.all().find_map(|shape| shape.property(name));
        let views = self.map(|shape| {
            if is_open(shape) {
                described()
            } else {
                shape.property(name)
            }
        });
        let is_key = !is_top
            && self
                .main()
                .is_some_and(|object| is_key_of_reference(name, object));
        let is_taken = |shape: &Shape| is_key || !shape.markers.output;
        Views {
            create: views.create.filter(is_taken),
            update: (views.update).filter(|shape| is_taken(shape) && !shape.markers.immutable),
            read: views.read.filter(|shape| !shape.markers.input_only),
        }
    }

    pub(super) fn element(&self) -> Self {
        self.map(|shape| Some(shape.element().unwrap_or_default()))
    }
}

/// An object that requests take, and in which nothing else could say which one is meant, is given by its
/// id. That is `readOnly` only because replies share the schema.
fn is_key_of_reference(name: &str, object: &Shape) -> bool {
    const KEYS: [&str; 5] = ["id", "uuid", "uid", "key", "slug"];
    const KINDS: [&str; 4] = ["type", "kind", "object", "summary"];
    let says_nothing =
        |(key, schema): (&&str, &Schema)| KINDS.contains(key) || schema.shape().markers.output;
    let is_all_required = || {
        object.required.contains(name)
            && object
                .required
                .iter()
                .all(|key| *key == name || KINDS.contains(key))
    };
    KEYS.into_iter()
        .find(|key| object.properties.contains_key(key))
        == Some(name)
        && (object.properties.iter().all(says_nothing) || is_all_required())
}

/// Whether what a read gives can be compared with what was sent. Many APIs take an id and give an object.
pub(super) fn reads_back(sent: &Shape, read: &Shape) -> bool {
    let agree = |sent: Kind, read: Kind| {
        sent == read
            || read == Kind::Unspecified
            || sent == Kind::Unspecified
            || sent.or(read) != Kind::Mixed
    };
    match (sent.kind, sent.element(), read.element()) {
        (Kind::Array, Some(sent_item), Some(read_item)) if read.kind == Kind::Array => {
            agree(sent_item.kind, read_item.kind)
        }
        _ => agree(sent.kind, read.kind),
    }
}
