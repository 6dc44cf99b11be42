//! Tables that turn Terraform values into API JSON, and back.

use tfsmith_plugin::Literal;

use crate::hook;

/// How one object's attributes become JSON fields.
pub type Expander = &'static [Expand];
/// How one object's JSON fields become attributes.
pub type Flattener = &'static [Flatten];

/// The JSON fields that name a variant, each with the value that it has there.
pub type Tags = &'static [(&'static str, Literal)];

/// How one attribute is sent. Each constructor takes the attribute's name, then the JSON field's.
#[derive(Clone, Copy)]
pub struct Expand {
    pub(crate) name: &'static str,
    pub(crate) json: &'static str,
    pub(crate) kind: ExpandKind,
    pub(crate) hook: Option<hook::Expand>,
    pub(crate) key_hook: Option<hook::Expand>,
    pub(crate) send_empty: bool,
    pub(crate) nullable: bool,
    pub(crate) allow_empty_object: bool,
    pub(crate) write_only: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum ExpandKind {
    Value,
    JsonText,
    Object(Expander),
    Objects(Expander),
    Inline(Expander),
    Keyed(&'static str, Expander),
    Variant(Tags, Expander),
}

/// How one attribute is read. Each constructor takes the attribute's name, then the JSON field's.
#[derive(Clone, Copy)]
pub struct Flatten {
    pub(crate) name: &'static str,
    pub(crate) json: &'static str,
    pub(crate) kind: FlattenKind,
    pub(crate) hook: Option<hook::Flatten>,
    pub(crate) allow_empty_object: bool,
    pub(crate) default: Option<Literal>,
}

#[derive(Clone, Copy)]
pub(crate) enum FlattenKind {
    Value,
    JsonText,
    Object(Flattener),
    Objects(Flattener),
    Inline(Flattener),
    Keyed(&'static str, Flattener),
    Variant(Tags, Flattener),
    KnownKeys,
    Unread,
}

impl FlattenKind {
    /// The table of the objects that it reads.
    pub fn fields(self) -> Option<Flattener> {
        match self {
            Self::Object(fields) | Self::Objects(fields) | Self::Inline(fields) => Some(fields),
            Self::Keyed(_, fields) | Self::Variant(_, fields) => Some(fields),
            Self::Value | Self::JsonText | Self::KnownKeys | Self::Unread => None,
        }
    }
}

macro_rules! constructors {
    ($($(#[$doc:meta])* $name:ident($($arg:ident: $ty:ty),*) => $kind:expr;)*) => {$(
        $(#[$doc])*
        pub const fn $name(name: &'static str, json: &'static str $(, $arg: $ty)*) -> Self {
            Self::new(name, json, $kind)
        }
    )*};
}

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($($arg:ident: $ty:ty)?) => $field:ident = $value:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub const fn $name(mut self $(, $arg: $ty)?) -> Self {
            self.$field = $value;
            self
        }
    )*};
}

impl Expand {
    const fn new(name: &'static str, json: &'static str, kind: ExpandKind) -> Self {
        Self {
            name,
            json,
            kind,
            hook: None,
            key_hook: None,
            send_empty: false,
            nullable: false,
            allow_empty_object: false,
            write_only: false,
        }
    }

    /// An object whose fields, and its tags, go into the enclosing JSON object.
    pub const fn variant(name: &'static str, tags: Tags, fields: Expander) -> Self {
        Self::new(name, "", ExpandKind::Variant(tags, fields))
    }

    constructors! {
        /// A primitive, or a collection of primitives, as it is.
        value() => ExpandKind::Value;
        /// Text that holds JSON, as that JSON.
        json_text() => ExpandKind::JsonText;
        /// A block that stands once, as an object.
        object(fields: Expander) => ExpandKind::Object(fields);
        /// Repeated blocks, as an array. Also objects in lists and maps, at any depth.
        objects(fields: Expander) => ExpandKind::Objects(fields);
        /// An object whose fields are attributes of the enclosing block.
        inline(fields: Expander) => ExpandKind::Inline(fields);
        /// Repeated blocks, as an object keyed by the attribute `key`.
        keyed(key: &'static str, fields: Expander) => ExpandKind::Keyed(key, fields);
    }

    setters! {
        /// Converts with a hook, which can ask for the usual conversion.
        with(hook: hook::Expand) => hook = Some(hook);
        /// Converts the keys of a keyed object with a hook.
        keys_with(hook: hook::Expand) => key_hook = Some(hook);
        /// Sends the field even when it is empty.
        send_empty() => send_empty = true;
        /// Clears the field with null, and not with its zero value.
        nullable() => nullable = true;
        /// Sends a block with nothing set as `{}`.
        allow_empty_object() => allow_empty_object = true;
        /// Takes the value from the configuration, since no plan holds it.
        write_only() => write_only = true;
    }
}

impl Flatten {
    const fn new(name: &'static str, json: &'static str, kind: FlattenKind) -> Self {
        Self {
            name,
            json,
            kind,
            hook: None,
            allow_empty_object: false,
            default: None,
        }
    }

    /// An object of the enclosing JSON object's fields, if its tags or those fields point to it.
    pub const fn variant(name: &'static str, tags: Tags, fields: Flattener) -> Self {
        Self::new(name, "", FlattenKind::Variant(tags, fields))
    }

    /// An attribute that the API does not return, and that keeps its value.
    pub const fn unread(name: &'static str) -> Self {
        Self::new(name, "", FlattenKind::Unread)
    }

    constructors! {
        /// A primitive, or a collection of primitives, as the attribute's type: `"5"` may be an integer.
        value() => FlattenKind::Value;
        /// Any JSON, as text.
        json_text() => FlattenKind::JsonText;
        /// An object, as a block that stands once.
        object(fields: Flattener) => FlattenKind::Object(fields);
        /// An array, as repeated blocks. Also objects in arrays and maps, at any depth.
        objects(fields: Flattener) => FlattenKind::Objects(fields);
        /// An object whose fields are attributes of the enclosing block.
        inline(fields: Flattener) => FlattenKind::Inline(fields);
        /// An object, as repeated blocks with each key in the attribute `key`.
        keyed(key: &'static str, fields: Flattener) => FlattenKind::Keyed(key, fields);
        /// A map, cut down to the keys that the attribute already has.
        /// At the top level of a data source it is read whole.
        known_keys() => FlattenKind::KnownKeys;
    }

    setters! {
        /// Converts with a hook, which can ask for the usual conversion.
        with(hook: hook::Flatten) => hook = Some(hook);
        /// Reads `{}` as a block with nothing set.
        allow_empty_object() => allow_empty_object = true;
        /// For an unread attribute, the value that it takes when it has none, as after an import.
        or(value: Literal) => default = Some(value);
    }
}
