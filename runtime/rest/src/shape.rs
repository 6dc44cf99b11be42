//! What a resource's tables say of a place in its JSON.

use tfsmith_plugin::{Attribute, Block, Layout, Type};

use crate::convert::FlattenKind;
use crate::{Flatten, Flattener, RestResource};

/// A place in an object's JSON, for code that walks any resource's.
#[derive(Clone, Copy)]
pub struct JsonShape {
    holds: Holds,
    /// The table of the objects at or below it.
    flattener: Flattener,
}

#[derive(Clone, Copy)]
enum Holds {
    Anything,
    Text,
    Fields(Block),
    /// A map of objects.
    Entries(Block),
    Collection(Type),
}

/// A field that the definition declares, and that reads return.
#[derive(Clone, Copy)]
pub struct JsonField {
    /// Its name in JSON.
    pub key: &'static str,
    /// An inline object is no attribute itself.
    pub attribute: Option<&'static Attribute>,
    /// What it holds.
    pub shape: JsonShape,
}

impl JsonShape {
    /// A place of which nothing is known.
    pub const ANYTHING: Self = Self {
        holds: Holds::Anything,
        flattener: &[],
    };

    /// The whole object.
    pub fn of(resource: &RestResource) -> Self {
        Self {
            holds: Holds::Fields(resource.schema.attributes),
            flattener: resource.flattener,
        }
    }

    /// Its fields, if it is an object that has any.
    pub fn fields(self) -> impl Iterator<Item = JsonField> {
        self.flattener
            .iter()
            .filter_map(move |own| self.of_entry(own))
    }

    /// The one with this name in JSON.
    pub fn field(self, key: &str) -> Option<JsonField> {
        self.of_entry(self.flattener.iter().find(|own| own.json == key)?)
    }

    /// What an object or a map holds under a key.
    pub fn below(self, key: &str) -> Self {
        match self.holds {
            Holds::Entries(block) => self.holding(Holds::Fields(block)),
            Holds::Collection(Type::Map(entry)) => self.typed(*entry),
            _ => self.field(key).map_or(Self::ANYTHING, |own| own.shape),
        }
    }

    /// What an array holds.
    pub fn item(self) -> Self {
        match self.holds {
            Holds::Collection(Type::List(item) | Type::Set(item)) => self.typed(*item),
            Holds::Collection(Type::BlockList(block) | Type::BlockSet(block)) => {
                self.holding(Holds::Fields(block))
            }
            _ => Self::ANYTHING,
        }
    }

    /// Whether Terraform has it as text of its own, and not as a part of JSON text.
    pub fn is_text(self) -> bool {
        matches!(self.holds, Holds::Text)
    }

    /// Whether it is an array whose order Terraform does not keep.
    pub fn is_set(self) -> bool {
        matches!(
            self.holds,
            Holds::Collection(Type::Set(_) | Type::BlockSet(_))
        )
    }

    /// Whether it is an array whose items are told apart by their keys or their values.
    pub fn has_distinct_items(self) -> bool {
        match self.holds {
            Holds::Collection(Type::BlockList(block)) => block.iter().any(|own| own.list_key),
            _ => self.is_set(),
        }
    }

    fn of_entry(self, entry: &Flatten) -> Option<JsonField> {
        let Holds::Fields(block) = self.holds else {
            return None;
        };
        let inside = Self {
            flattener: entry.kind.fields().unwrap_or_default(),
            ..self
        };
        let attribute = match entry.kind {
            FlattenKind::Unread | FlattenKind::Variant(..) => return None,
            FlattenKind::Inline(_) => None,
            _ => Some(block.iter().find(|own| own.name == entry.name)?),
        };
        let shape = attribute.map_or(inside, |own| match (own.layout, own.ty.members()) {
            _ if matches!(entry.kind, FlattenKind::JsonText) => Self::ANYTHING,
            (Layout::Single, Some(block)) => inside.holding(Holds::Fields(block)),
            (Layout::Keyed, Some(block)) => inside.holding(Holds::Entries(block)),
            _ => inside.typed(own.ty),
        });
        Some(JsonField {
            key: entry.json,
            attribute,
            shape,
        })
    }

    fn typed(self, ty: Type) -> Self {
        self.holding(match ty {
            Type::Object(block) => Holds::Fields(block),
            Type::String => Holds::Text,
            Type::Int | Type::Float | Type::Bool => Holds::Anything,
            collection => Holds::Collection(collection),
        })
    }

    fn holding(self, holds: Holds) -> Self {
        Self { holds, ..self }
    }
}
