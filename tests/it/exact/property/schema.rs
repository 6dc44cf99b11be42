//! Random schemas, with what the server does to each field, and the tables that a provider needs.

use fastrand::Rng;
use tfsmith_plugin::{Attribute, Block, Literal, Type};
use tfsmith_rest::{Expand, Flatten};

pub const TAG: &str = "kind";

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub key: &'static str,
    pub kind: Kind,
    pub role: Role,
    pub habit: Habit,
    pub nullable: bool,
}

#[derive(Debug)]
pub enum Kind {
    Text,
    Whole,
    Number,
    Flag,
    Json,
    List(Box<Kind>),
    Set(Box<Kind>),
    Map(Box<Kind>),
    Object(Vec<Field>),
    /// Each field is a variant, tagged by its key.
    Union(Vec<Field>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Optional,
    Required,
    Output,
    /// Optional, and never returned.
    Secret,
    /// Optional, and a change replaces the object.
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Habit {
    Keeps,
    FillsIn,
    /// Lowers text, sorts lists, and adds a key to maps and to JSON.
    Respells,
    LeavesOutZero,
}

pub struct Maker<'r> {
    pub rng: &'r mut Rng,
    pub count: usize,
}

impl Maker<'_> {
    /// The first is text, by which the server's own object differs from any that is configured.
    pub fn fields(&mut self, depth: usize, roles: &[Role]) -> Vec<Field> {
        let mut fields = vec![self.named(Kind::Text)];
        fields.extend((0..self.rng.usize(..=depth + 2)).map(|_| self.field(depth, roles)));
        fields
    }

    fn field(&mut self, depth: usize, roles: &[Role]) -> Field {
        let role = *self.rng.choice(roles).unwrap();
        let inner: &[_] = match role {
            Role::Optional | Role::Required if roles.contains(&Role::Output) => &[
                Role::Optional,
                Role::Optional,
                Role::Required,
                Role::Output,
                Role::Secret,
            ],
            _ => &[Role::Optional, Role::Required],
        };
        let depth = if role == Role::Fixed { 0 } else { depth };
        let kind = self.kind(depth, inner);
        let habits = [
            Habit::Keeps,
            Habit::FillsIn,
            Habit::Respells,
            Habit::LeavesOutZero,
        ];
        let habit = match self.rng.choice(habits).unwrap() {
            // The server could fill in no such list that a configuration cannot have too.
            Habit::FillsIn if lists_flags(&kind) => Habit::Keeps,
            habit => habit,
        };
        Field {
            nullable: habit != Habit::LeavesOutZero && self.rng.bool(),
            habit,
            role,
            ..self.named(kind)
        }
    }

    fn named(&mut self, kind: Kind) -> Field {
        self.count += 1;
        Field {
            name: format!("field_{}", self.count).leak(),
            key: format!("Field{}", self.count).leak(),
            kind,
            role: Role::Optional,
            habit: Habit::Keeps,
            nullable: false,
        }
    }

    fn kind(&mut self, depth: usize, roles: &[Role]) -> Kind {
        let choice = self.rng.usize(..if depth == 0 { 5 } else { 13 });
        let mut inner = || {
            // Below two layers, Terraform has no place for an output.
            let deep = self.kind(depth - 1, &[Role::Optional, Role::Required]);
            let is_object = matches!(deep, Kind::Object(_)) || self.rng.u8(..3) == 0;
            Box::new(if is_object {
                Kind::Object(self.fields(depth - 1, roles))
            } else {
                deep
            })
        };
        match choice {
            0 => Kind::Text,
            1 => Kind::Whole,
            2 => Kind::Number,
            3 => Kind::Flag,
            4 => Kind::Json,
            5 | 6 => Kind::List(inner()),
            7 => Kind::Set(inner()),
            8 | 9 => Kind::Map(inner()),
            10 | 11 => Kind::Object(self.fields(depth - 1, roles)),
            _ => Kind::Union(Vec::from_iter((0..2).map(|_| {
                let fields = self.fields(depth - 1, roles);
                self.named(Kind::Object(fields))
            }))),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tables {
    pub attributes: Block,
    pub expander: &'static [Expand],
    pub flattener: &'static [Flatten],
}

/// In a `bare` place, objects are types and not blocks.
pub fn tables(fields: &[Field], are_variants: bool, bare: bool) -> Tables {
    let (mut attributes, mut expander, mut flattener) = (Vec::new(), Vec::new(), Vec::new());
    for field in fields {
        let (mut attribute, mut expand, mut flatten) = lines(field, are_variants, bare);
        if field.nullable {
            (attribute, expand) = (attribute.nullable(), expand.nullable());
        }
        // No reply tells a default from a value that the server would not take away.
        if matches!((&field.kind, field.habit), (Kind::Flag, Habit::FillsIn))
            && field.role != Role::Secret
        {
            attribute = attribute.server_default(&Literal::Bool(false));
        }
        attribute = match field.role {
            Role::Optional if are_variants => attribute.variant(),
            Role::Optional => attribute,
            Role::Required => attribute.required(),
            Role::Output => attribute.computed(),
            Role::Fixed => attribute.force_new(),
            Role::Secret => {
                flatten = Flatten::unread(field.name);
                attribute.unread().sensitive()
            }
        };
        attributes.push(attribute);
        expander.extend((field.role != Role::Output).then_some(expand));
        flattener.push(flatten);
    }
    Tables {
        attributes: attributes.leak(),
        expander: expander.leak(),
        flattener: flattener.leak(),
    }
}

fn lines(field: &Field, is_variant: bool, bare: bool) -> (Attribute, Expand, Flatten) {
    let Field { name, key, .. } = *field;
    let (mut core, mut layers) = (&field.kind, 0);
    while let Kind::List(inner) | Kind::Set(inner) | Kind::Map(inner) = core {
        (core, layers) = (inner, layers + 1);
    }
    let bare = bare || layers > 1;
    let below = match core {
        Kind::Object(fields) => tables(fields, false, bare),
        Kind::Union(variants) => tables(variants, true, bare),
        leaf => {
            let attribute = Attribute::new(name, type_of(&field.kind, &[]));
            return match leaf {
                Kind::Json => (
                    attribute,
                    Expand::json_text(name, key),
                    Flatten::json_text(name, key),
                ),
                _ => (
                    attribute,
                    Expand::value(name, key),
                    Flatten::value(name, key),
                ),
            };
        }
    };
    let Tables {
        attributes,
        expander,
        flattener,
    } = below;
    let attribute = match &field.kind {
        kind if bare => Attribute::new(name, type_of(kind, attributes)),
        Kind::List(_) => Attribute::block_list(name, attributes),
        Kind::Set(_) => Attribute::block_set(name, attributes),
        Kind::Map(_) => {
            let key = [Attribute::string("key").required()];
            Attribute::keyed(name, [&key, attributes].concat().leak())
        }
        _ => Attribute::block(name, attributes),
    };
    let tags = vec![(TAG, Literal::String(key))].leak();
    let (expand, flatten) = match &field.kind {
        _ if is_variant => (
            Expand::variant(name, tags, expander),
            Flatten::variant(name, tags, flattener),
        ),
        Kind::Map(_) if !bare => (
            Expand::keyed(name, key, "key", expander),
            Flatten::keyed(name, key, "key", flattener),
        ),
        Kind::Object(_) | Kind::Union(_) if !bare => (
            Expand::object(name, key, expander),
            Flatten::object(name, key, flattener).allow_empty_object(),
        ),
        _ => (
            Expand::objects(name, key, expander),
            Flatten::objects(name, key, flattener),
        ),
    };
    (attribute, expand, flatten)
}

fn type_of(kind: &Kind, block: Block) -> Type {
    let inner = |kind| &*Box::leak(Box::new(type_of(kind, block)));
    match kind {
        Kind::Text | Kind::Json => Type::String,
        Kind::Whole => Type::Int,
        Kind::Number => Type::Float,
        Kind::Flag => Type::Bool,
        Kind::List(item) => Type::List(inner(item)),
        Kind::Set(item) => Type::Set(inner(item)),
        Kind::Map(entry) => Type::Map(inner(entry)),
        Kind::Object(_) | Kind::Union(_) => Type::Object(block),
    }
}

fn lists_flags(kind: &Kind) -> bool {
    matches!(kind, Kind::List(item) | Kind::Set(item) if matches!(**item, Kind::Flag) || lists_flags(item))
}
