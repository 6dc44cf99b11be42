//! What can be told of an expression without running it.

use std::rc::Rc;

use crate::diagnostic::Span;
use crate::model::path;
use crate::resolve::layers::has_word;
use crate::resolve::program::{ModuleId, Routine};

/// Stands in a [`Text`] for a part that is known only when the hook runs.
pub(super) const HOLE: char = '\0';

#[derive(Clone, Default)]
pub(super) enum Known {
    #[default]
    Nothing,
    Text(Rc<Text>),
    Flag(bool),
    /// A position in a list.
    Index,
    /// A `Context`, a `Data` or a `Plan`, whose methods take paths from the top of the resource.
    Object,
    Site,
    Change,
    Value(Place),
    /// An `Operation`, with its URL.
    Operation(Box<Known>),
    /// A collection, an iterator, an `Option` or a `Result`, and what it yields.
    Items(Box<Known>),
    Tuple(Vec<Known>),
    Callable(Callable),
    /// Any of several, none of which is an `Either` itself.
    Either(Vec<Known>),
}

/// A string literal, or what `format!` makes of one.
#[derive(Clone)]
pub(super) struct Text {
    pub value: String,
    pub span: Span,
    pub module: ModuleId,
    /// The texts that `format!` put into it.
    pub parts: Vec<Rc<Text>>,
    /// How many choices the code had made when it came to the literal.
    pub choices: usize,
}

/// Where in a resource a `Value` comes from.
#[derive(Clone)]
pub(super) struct Place {
    pub root: Root,
    pub path: String,
    /// The literal that ends the path, if one does.
    pub literal: Option<Rc<Text>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Root {
    Resource,
    /// The block that holds the field which names the hook.
    Block,
    /// The value that the hook is given.
    Own,
}

/// A function, or a closure with the variables around it.
#[derive(Clone)]
pub(super) struct Callable {
    pub routine: Rc<Routine>,
    pub module: ModuleId,
    pub variables: Rc<Variables>,
}

/// A later one shadows an earlier one of its name.
pub(super) type Variables = Vec<(String, Known)>;

impl Known {
    pub fn either(cases: impl IntoIterator<Item = Known>) -> Self {
        let mut all = Vec::new();
        for case in cases {
            match case {
                Self::Either(cases) => all.extend(cases),
                case => all.push(case),
            }
        }
        /// Alternatives multiply, and no hook has a use for this many.
        const MAX_CASES: usize = 256;
        match all.len() {
            1 => all.remove(0),
            2..=MAX_CASES => Self::Either(all),
            _ => Self::Nothing,
        }
    }

    pub fn items(item: Known) -> Self {
        Self::Items(Box::new(item))
    }

    pub fn cases(&self) -> &[Known] {
        match self {
            Self::Either(cases) => cases,
            one => std::slice::from_ref(one),
        }
    }

    pub fn map(&self, case: impl FnMut(&Known) -> Known) -> Self {
        Self::either(self.cases().iter().map(case))
    }

    pub fn texts(&self) -> impl Iterator<Item = &Rc<Text>> {
        self.cases().iter().filter_map(|case| match case {
            Self::Text(text) => Some(text),
            _ => None,
        })
    }

    pub fn url(&self) -> Self {
        self.map(|case| match case {
            Self::Operation(url) => (**url).clone(),
            _ => Self::Nothing,
        })
    }

    pub fn without_text(&self) -> Self {
        match self {
            Self::Text(_) => Self::Nothing,
            Self::Tuple(members) => Self::Tuple(
                members
                    .iter()
                    .map(|own| own.map(Self::without_text))
                    .collect(),
            ),
            other => other.clone(),
        }
    }

    /// What iterating or unwrapping it gives.
    pub fn item(&self) -> Self {
        self.map(|case| match case {
            Self::Items(item) => (**item).clone(),
            _ => Self::Nothing,
        })
    }

    /// What picking one item gives. That is known only of the items of a value, which are alike.
    pub fn picked(&self) -> Self {
        match self.item() {
            item @ Self::Value(_) => item,
            _ => Self::Nothing,
        }
    }

    pub fn member(&self, member: &syn::Member) -> Self {
        self.map(|case| match (case, member) {
            (Self::Tuple(members), syn::Member::Unnamed(at)) => {
                (members.get(at.index as usize).cloned()).unwrap_or_default()
            }
            (Self::Change, syn::Member::Named(name)) if name == "prior" || name == "proposed" => {
                Self::Value(Root::Resource.into())
            }
            _ => Self::Nothing,
        })
    }
}

impl Text {
    /// The literal in which a name was written.
    pub fn origin_of(&self, name: &str) -> Span {
        let has_name = |part: &&Rc<Text>| has_word(&part.value, name);
        (self.parts.iter().find(has_name)).map_or(self.span, |part| part.origin_of(name))
    }
}

impl From<Root> for Place {
    fn from(root: Root) -> Self {
        Self {
            root,
            path: String::new(),
            literal: None,
        }
    }
}

impl Place {
    pub fn below(&self, path: &str, literal: Option<&Rc<Text>>) -> Known {
        Known::Value(Self {
            root: self.root,
            path: path::join(&self.path, path),
            literal: literal.cloned(),
        })
    }
}
