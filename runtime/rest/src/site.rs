//! Where a conversion stands.

use tfsmith_plugin::{Result, Value, bail};

use crate::attributes::Attributes;
use crate::expand::Purpose;
use crate::{Context, Expand, Flatten, Json};

/// One object in a walk over a resource's values.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub context: &'a Context<'a>,
    pub attributes: &'a Attributes,
    /// Its path with a closing dot, or nothing for the resource itself.
    pub prefix: &'a str,
    /// Its values. For a flattener, those from before the read.
    pub values: &'a Value,
    /// Whether it lies in a repeated block, where a path may not name the same item in state.
    pub repeated: bool,
    /// Whether it is, or lies in, a member of a set.
    pub in_set: bool,
}

impl<'a> Scope<'a> {
    pub fn root(context: &'a Context<'a>, attributes: &'a Attributes) -> Self {
        Self {
            context,
            attributes,
            prefix: "",
            values: context.get(""),
            repeated: false,
            in_set: false,
        }
    }

    pub fn path(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Entry<'a> {
    Expand(&'a Expand, Purpose),
    /// With the JSON object that holds the field.
    Flatten(&'a Flatten, &'a Json),
}

/// The attribute that an expand or flatten hook converts.
pub struct Site<'a> {
    pub(crate) scope: Scope<'a>,
    pub(crate) entry: Entry<'a>,
}

impl<'a> Site<'a> {
    /// The whole resource, and its API.
    pub fn context(&self) -> &'a Context<'a> {
        self.scope.context
    }

    /// The attribute's name.
    pub fn name(&self) -> &'static str {
        match self.entry {
            Entry::Expand(entry, _) => entry.name,
            Entry::Flatten(entry, _) => entry.name,
        }
    }

    /// The attribute's path, such as `spec.0.name`.
    pub fn path(&self) -> String {
        self.scope.path(self.name())
    }

    /// The attribute's planned or stored value. While a member of a set is flattened it is null.
    pub fn current(&self) -> &'a Value {
        self.sibling(self.name())
    }

    /// The planned or stored value of another attribute of the same block.
    pub fn sibling(&self, name: &str) -> &'a Value {
        self.scope.values.at(name)
    }

    /// In a flatten hook, the JSON object that holds the field. Otherwise null.
    pub fn enclosing_json(&self) -> &'a Json {
        match self.entry {
            Entry::Flatten(_, json) => json,
            Entry::Expand(..) => &Json::Null,
        }
    }

    /// Fills a template, as [`Context::fill`] does.
    pub fn fill(&self, template: &str) -> Result<String> {
        self.context().fill(template)
    }

    /// In an expand hook, converts a value as if there were no hook.
    pub fn expand(&self, value: &Value) -> Result<Json> {
        match self.entry {
            Entry::Expand(entry, purpose) => self.scope.expand_as_usual(entry, value, purpose),
            Entry::Flatten(..) => bail!("a flatten hook cannot expand {}", self.path()),
        }
    }

    /// In a flatten hook, converts JSON as if there were no hook.
    pub fn flatten(&self, json: &Json) -> Result<Value> {
        match self.entry {
            Entry::Flatten(entry, _) => self.scope.flatten_as_usual(entry, json),
            Entry::Expand(..) => bail!("an expand hook cannot flatten {}", self.path()),
        }
    }
}
