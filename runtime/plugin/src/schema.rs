//! Attributes, as static tables that `const` builders fill.

use tfsmith_model::Type as Published;

use crate::{Change, Result, Value};

/// The attributes of a resource or of a nested block.
pub type Block = &'static [Attribute];

/// Refuses a configured value that is set and known.
pub type Validate = fn(&Value) -> Result<()>;
/// Tells whether a change is no real difference.
pub type Suppress = fn(&Change) -> bool;
/// Rewrites a configured primitive into the form that state keeps.
pub type Normalize = fn(&Value) -> Value;
/// Gives a set member's identity: members with equal keys are the same member.
/// The key also decides the member's place: see [`set`](crate::set).
pub type SetKey = fn(&Value) -> String;

/// What an attribute holds.
#[derive(Clone, Copy, Debug)]
pub enum Type {
    /// Text.
    String,
    /// A whole number.
    Int,
    /// Any number.
    Float,
    /// A boolean.
    Bool,
    /// A list of primitives or of collections.
    List(&'static Type),
    /// A set of primitives or of collections.
    Set(&'static Type),
    /// A map from text to one type.
    Map(&'static Type),
    /// A list of objects, written as nested blocks.
    BlockList(Block),
    /// A set of objects, written as nested blocks.
    BlockSet(Block),
    /// An object in a list, set or map, where blocks cannot stand. It needs exact typing.
    Object(Block),
}

/// How exact typing shows an attribute's blocks to Terraform. Handlers get a list in each case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// As the list or set that they are.
    Repeated,
    /// As one object.
    Single,
    /// As a map of objects. The first attribute of each block is its key.
    Keyed,
}

/// Who gives an attribute its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// The user must.
    Required,
    /// The user may.
    Optional,
    /// The provider does.
    Computed,
    /// The provider does, unless the user has.
    OptionalComputed,
}

/// A default value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    /// Text.
    String(&'static str),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// A boolean.
    Bool(bool),
    /// With exact typing: a collection as JSON text, in which blocks are lists of objects.
    Json(&'static str),
}

impl From<Literal> for Value {
    fn from(literal: Literal) -> Self {
        match literal {
            Literal::String(text) => text.into(),
            Literal::Int(number) => number.into(),
            Literal::Float(number) => number.into(),
            Literal::Bool(flag) => flag.into(),
            Literal::Json(text) => serde_json::from_str::<serde_json::Value>(text)
                .unwrap_or_default()
                .into(),
        }
    }
}

/// An attribute or nested block. It is optional until a builder says otherwise.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Attribute {
    /// Its name in a configuration.
    pub name: &'static str,
    /// What it holds.
    pub ty: Type,
    /// Who sets it.
    pub presence: Presence,
    /// Whether a change replaces the resource.
    pub force_new: bool,
    /// Whether Terraform hides it.
    pub sensitive: bool,
    /// Whether it stays out of plans and state.
    pub write_only: bool,
    /// Whether a block is published as an attribute, so that `[]` differs from leaving it out.
    pub as_attribute: bool,
    /// How its blocks are shown.
    pub layout: Layout,
    /// Whether it is one of the alternatives in its block, of which exactly one must be set.
    pub variant: bool,
    /// Whether it is one of the attributes that tell the blocks of its list apart.
    pub list_key: bool,
    /// Whether `allowed` and its validators are for each entry of its maps.
    pub checks_entries: bool,
    /// What the server fills in where nothing is sent, if that is known.
    pub server_default: Option<&'static Literal>,
    /// The value where none is configured. If it is computed too, only in an object that is new.
    pub default: Option<Literal>,
    /// The fewest items, or zero for no limit.
    pub min_items: u32,
    /// The most items, or zero for no limit.
    pub max_items: u32,
    /// The only texts that it, or each of its items, may hold. Empty for any.
    pub allowed: &'static [&'static str],
    /// Absolute paths that may not be set beside it.
    pub conflicts_with: &'static [&'static str],
    /// Absolute paths of which exactly one must be set.
    pub exactly_one_of: &'static [&'static str],
    /// Absolute paths of which one or more must be set.
    pub at_least_one_of: &'static [&'static str],
    /// Absolute paths that must be set when it is.
    pub required_with: &'static [&'static str],
    pub(crate) stable: bool,
    pub(crate) once_set: bool,
    pub(crate) unread: bool,
    pub(crate) nullable: bool,
    pub(crate) description: &'static str,
    pub(crate) deprecated: Option<&'static str>,
    pub(crate) validators: &'static [Validate],
    pub(crate) suppress: Option<Suppress>,
    pub(crate) suppress_sees_unknown: bool,
    pub(crate) normalize: Option<Normalize>,
    pub(crate) set_key: Option<SetKey>,
}

macro_rules! constructors {
    ($($(#[$doc:meta])* $name:ident($($arg:ident: $ty:ty)?) => $value:expr;)*) => {$(
        $(#[$doc])*
        pub const fn $name(name: &'static str $(, $arg: $ty)?) -> Self {
            Self::new(name, $value)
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

impl Attribute {
    /// An optional attribute of any type.
    pub const fn new(name: &'static str, ty: Type) -> Self {
        Self {
            name,
            ty,
            presence: Presence::Optional,
            force_new: false,
            sensitive: false,
            write_only: false,
            as_attribute: false,
            layout: Layout::Repeated,
            variant: false,
            list_key: false,
            checks_entries: false,
            once_set: false,
            server_default: None,
            stable: false,
            unread: false,
            nullable: false,
            default: None,
            min_items: 0,
            max_items: 0,
            allowed: &[],
            conflicts_with: &[],
            exactly_one_of: &[],
            at_least_one_of: &[],
            required_with: &[],
            description: "",
            deprecated: None,
            validators: &[],
            suppress: None,
            suppress_sees_unknown: false,
            normalize: None,
            set_key: None,
        }
    }

    /// Whether it is sensitive, or anything inside it is.
    pub fn holds_secret(&self) -> bool {
        self.sensitive
            || (self.ty.members()).is_some_and(|block| block.iter().any(Self::holds_secret))
    }

    /// Its default, with those of the attributes inside it. Null if it has none.
    pub fn default_value(&self) -> Value {
        (self.default).map_or(Value::Null, |own| self.with_defaults(own.into()))
    }

    fn with_defaults(&self, value: Value) -> Value {
        let (Some(block), Value::List(items)) = (self.ty.block(), &value) else {
            return value;
        };
        let filled = |item: &Value| {
            Value::map(block.iter().map(|own| match item.field(own.name) {
                Value::Null => (own.name, own.default_value()),
                given => (own.name, own.with_defaults(given.clone())),
            }))
        };
        Value::List(items.iter().map(filled).collect())
    }

    /// A nested block that may stand once.
    pub const fn block(name: &'static str, block: Block) -> Self {
        Self {
            layout: Layout::Single,
            ..Self::block_list(name, block).max_items(1)
        }
    }

    /// Blocks that their first attribute tells apart.
    pub const fn keyed(name: &'static str, block: Block) -> Self {
        Self {
            layout: Layout::Keyed,
            ..Self::block_set(name, block)
        }
    }

    constructors! {
        /// Text.
        string() => Type::String;
        /// A whole number.
        int() => Type::Int;
        /// Any number.
        float() => Type::Float;
        /// A boolean.
        bool() => Type::Bool;
        /// A list of `item`.
        list(item: &'static Type) => Type::List(item);
        /// A set of `item`.
        set(item: &'static Type) => Type::Set(item);
        /// A map from text to text.
        map() => Type::Map(&Type::String);
        /// A nested block that may repeat, in order.
        block_list(block: Block) => Type::BlockList(block);
        /// A nested block that may repeat, in any order.
        block_set(block: Block) => Type::BlockSet(block);
    }

    setters! {
        /// The user must set it.
        required() => presence = Presence::Required;
        /// Only the provider sets it.
        computed() => presence = Presence::Computed;
        /// The provider sets it unless the user has.
        optional_computed() => presence = Presence::OptionalComputed;
        /// A change replaces the resource.
        force_new() => force_new = true;
        /// Terraform hides it.
        sensitive() => sensitive = true;
        /// It stays out of plans and state.
        write_only() => write_only = true;
        /// A block is published as an attribute, so that `[]` empties it. Each block in it needs this too.
        as_attribute() => as_attribute = true;
        /// It is one of the alternatives in its block, of which exactly one must be set.
        variant() => variant = true;
        /// With exact typing: it tells the blocks of its list apart, together with others that say so.
        list_key() => list_key = true;
        /// With exact typing: `allowed` and its validators are for each entry of its maps.
        checks_entries() => checks_entries = true;
        /// With exact typing: to add it or to take it away replaces nothing.
        once_set() => once_set = true;
        /// With exact typing: no update changes this output, so a plan keeps it known.
        stable() => stable = true;
        /// With exact typing: reads never return it.
        unread() => unread = true;
        /// With exact typing: the server tells null from zero here.
        nullable() => nullable = true;
        /// With exact typing: what the server fills in where nothing is sent.
        server_default(value: &'static Literal) => server_default = Some(value);
        /// Its value where none is configured.
        default(value: Literal) => default = Some(value);
        /// The fewest items.
        min_items(count: u32) => min_items = count;
        /// The most items.
        max_items(count: u32) => max_items = count;
        /// The only texts that it, or each of its items, may hold.
        allowed(values: &'static [&'static str]) => allowed = values;
        /// Paths that may not be set beside it.
        conflicts_with(paths: &'static [&'static str]) => conflicts_with = paths;
        /// Paths of which exactly one must be set.
        exactly_one_of(paths: &'static [&'static str]) => exactly_one_of = paths;
        /// Paths of which one or more must be set.
        at_least_one_of(paths: &'static [&'static str]) => at_least_one_of = paths;
        /// Paths that must be set when it is.
        required_with(paths: &'static [&'static str]) => required_with = paths;
        /// What editors and `terraform providers schema` show.
        describe(text: &'static str) => description = text;
        /// Setting it gives this warning.
        deprecated(message: &'static str) => deprecated = Some(message);
        /// Checks on a primitive, on a whole map, or on each item of a list or set of primitives.
        validate(checks: &'static [Validate]) => validators = checks;
        /// Hides changes, here or below, that are no real difference.
        suppress(check: Suppress) => suppress = Some(check);
        /// Its [`Suppress`] function is also asked about a new value that is unknown.
        suppress_sees_unknown() => suppress_sees_unknown = true;
        /// Rewrites the configured value into the form that state keeps.
        normalize(rewrite: Normalize) => normalize = Some(rewrite);
        /// Identifies and orders a set's members.
        set_key(key: SetKey) => set_key = Some(key);
    }
}

impl Attribute {
    /// Whether the provider may set it.
    pub fn is_computed(&self) -> bool {
        matches!(
            self.presence,
            Presence::Computed | Presence::OptionalComputed
        )
    }

    /// Whether it is a block that stands once. One that the provider sets declares no limit.
    pub(crate) fn is_single_block(&self) -> bool {
        self.ty.block().is_some() && (self.max_items == 1 || self.presence == Presence::Computed)
    }
}

impl Type {
    /// The attributes of the objects that it holds, below any number of lists, sets and maps.
    pub fn members(self) -> Option<Block> {
        match self {
            Self::List(inner) | Self::Set(inner) | Self::Map(inner) => inner.members(),
            Self::BlockList(block) | Self::BlockSet(block) | Self::Object(block) => Some(block),
            Self::String | Self::Int | Self::Float | Self::Bool => None,
        }
    }

    pub(crate) fn block(self) -> Option<Block> {
        match self {
            Self::BlockList(block) | Self::BlockSet(block) => Some(block),
            _ => None,
        }
    }

    pub(crate) fn is_primitive(self) -> bool {
        matches!(self, Self::String | Self::Int | Self::Float | Self::Bool)
    }

    pub(crate) fn is_set(self) -> bool {
        matches!(self, Self::Set(_) | Self::BlockSet(_))
    }

    /// The type as Terraform knows it.
    pub(crate) fn published(self) -> Published {
        let object = |block: Block| {
            let members = (block.iter()).map(|own| (own.name.to_owned(), own.ty.published()));
            Box::new(Published::Object(members.collect()))
        };
        match self {
            Self::String => Published::String,
            Self::Int | Self::Float => Published::Number,
            Self::Bool => Published::Bool,
            Self::List(item) => Published::List(item.published().into()),
            Self::Set(item) => Published::Set(item.published().into()),
            Self::Map(entry) => Published::Map(entry.published().into()),
            Self::BlockList(block) => Published::List(object(block)),
            Self::BlockSet(block) => Published::Set(object(block)),
            Self::Object(block) => *object(block),
        }
    }
}

/// The type of any part of a value. Unlike [`Type`], it can be the object in a list of blocks.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape<'a> {
    Of(Type),
    Object(&'a [Attribute]),
}

impl From<Type> for Shape<'_> {
    fn from(ty: Type) -> Self {
        match ty {
            Type::Object(block) => Self::Object(block),
            other => Self::Of(other),
        }
    }
}

impl Shape<'_> {
    /// The shape of a collection's items or entries.
    pub(crate) fn element(self) -> Option<Self> {
        match self {
            Self::Of(Type::List(item) | Type::Set(item) | Type::Map(item)) => Some((*item).into()),
            Self::Of(Type::BlockList(block) | Type::BlockSet(block)) => Some(Self::Object(block)),
            _ => None,
        }
    }
}

pub(crate) fn find<'a>(block: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    block.iter().find(|attribute| attribute.name == name)
}

/// What tells a block from the others in its list, if its attributes have keys and those are known.
pub(crate) fn list_key(block: &[Attribute], item: &Value) -> Option<String> {
    let part = |own: &Attribute| match item.field(own.name) {
        Value::Null => own.default_value(),
        given => given.clone(),
    };
    let key = Vec::from_iter(block.iter().filter(|own| own.list_key).map(part));
    (!key.is_empty() && key.iter().all(Value::is_known)).then(|| format!("{key:?}"))
}

/// Makes null what must stay out of state.
pub(crate) fn clear_write_only(block: &[Attribute], object: &mut Value) {
    let Value::Map(entries) = object else { return };
    for attribute in block {
        match (entries.get_mut(attribute.name), attribute.ty.block()) {
            (Some(value), _) if attribute.write_only => *value = Value::Null,
            (Some(Value::List(items)), Some(nested)) => {
                items
                    .iter_mut()
                    .for_each(|item| clear_write_only(nested, item));
            }
            _ => {}
        }
    }
}
