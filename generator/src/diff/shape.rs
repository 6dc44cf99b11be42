//! The outside of an attribute's type. The members of an object are compared one by one.

use std::fmt;

use crate::ir::{Field, Layer, Leaf};

#[derive(PartialEq)]
pub(super) struct Shape {
    layers: Vec<Layer>,
    item: &'static str,
}

impl Shape {
    pub fn of(field: &Field) -> Self {
        let item = match field.leaf() {
            Some(Leaf::String | Leaf::Json | Leaf::Enum(_)) => "string",
            // Terraform has one type of number, but the provider refuses a fraction here.
            Some(Leaf::Int) => "integer",
            Some(Leaf::Float) => "number",
            Some(Leaf::Bool) => "bool",
            Some(Leaf::Map) => "map",
            None if field.exact.is_some() => "object",
            None => "block",
        };
        let layers = field.layers();
        Self { layers, item }
    }

    pub fn widens_to(&self, other: &Self) -> bool {
        self.layers == other.layers && (self.item, other.item) == ("integer", "number")
    }

    /// Whether every stored value can be read as the other type. Lists and sets are stored alike.
    pub fn converts_to(&self, other: &Self) -> bool {
        let converts = matches!(
            (self.item, other.item),
            ("integer", "number") | ("integer" | "number" | "bool", "string")
        );
        let maps = |shape: &Self| Vec::from_iter(shape.layers.iter().map(|own| *own == Layer::Map));
        maps(self) == maps(other) && (self.item == other.item || converts)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let around = |inner: String, layer: &Layer| format!("{}({inner})", layer.word());
        write!(
            f,
            "`{}`",
            self.layers.iter().rfold(self.item.to_owned(), around)
        )
    }
}
