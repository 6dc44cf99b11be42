//! What a resource or a data source must supply.

use std::time::Duration;

use crate::{Block, Data, Plan, Result, Type, Typing, bail};

/// The shape of a resource or data source. Fill the rest with `..Schema::EMPTY`.
#[derive(Clone, Copy, Debug)]
pub struct Schema {
    /// The type name, with the provider's prefix.
    pub name: &'static str,
    /// What editors show.
    pub description: &'static str,
    /// What its values mean.
    pub typing: Typing,
    /// The version of the state's shape.
    pub version: u32,
    /// The attributes. `id` and `timeouts` are added.
    pub attributes: Block,
    /// The operations whose time the user may limit.
    pub timeouts: Timeouts,
    /// The members of the identity, or none. Each takes its value from the attribute of its name,
    /// unless a handler sets it.
    pub identity: &'static [IdentityAttribute],
    /// The version of the identity's shape.
    pub identity_version: u32,
    /// Whether the identity may change while the object lives.
    pub mutable_identity: bool,
    /// A warning for anyone who uses the type.
    pub deprecated: Option<&'static str>,
}

impl Schema {
    /// A schema with nothing in it.
    pub const EMPTY: Self = Self {
        name: "",
        description: "",
        typing: Typing::Sdk,
        version: 0,
        attributes: &[],
        timeouts: Timeouts::NONE,
        identity: &[],
        identity_version: 0,
        mutable_identity: false,
        deprecated: None,
    };
}

/// Default time limits. Each one that is given becomes a key of the `timeouts` block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timeouts {
    /// For create.
    pub create: Option<Duration>,
    /// For read.
    pub read: Option<Duration>,
    /// For update.
    pub update: Option<Duration>,
    /// For delete.
    pub delete: Option<Duration>,
    /// For an operation with no limit of its own.
    pub default: Option<Duration>,
}

impl Timeouts {
    /// No `timeouts` block.
    pub const NONE: Self = Self {
        create: None,
        read: None,
        update: None,
        delete: None,
        default: None,
    };
}

/// One member of a resource's identity.
#[derive(Clone, Copy, Debug)]
pub struct IdentityAttribute {
    pub(crate) name: &'static str,
    pub(crate) ty: Type,
    pub(crate) required: bool,
}

impl IdentityAttribute {
    /// A member that an import must give.
    pub const fn required(name: &'static str, ty: Type) -> Self {
        Self {
            name,
            ty,
            required: true,
        }
    }

    /// A member that an import may leave out.
    pub const fn optional(name: &'static str, ty: Type) -> Self {
        Self {
            name,
            ty,
            required: false,
        }
    }

    /// Its name.
    pub const fn name(&self) -> &'static str {
        self.name
    }
}

/// A managed resource. `C` is what the provider's `configure` function makes.
///
/// Handlers run on threads of their own, so they may block.
pub trait Resource<C>: Sync {
    /// Its type name. This must be quick, as it is called for every resource.
    fn name(&self) -> &'static str {
        self.schema().name
    }

    /// Its shape.
    fn schema(&self) -> &Schema;

    /// The hooks that it needs and was built without. A fallback serves it if there are any.
    fn missing_hooks(&self) -> &[&str] {
        &[]
    }

    /// Creates the object. Set the id as soon as it exists, so that a later failure keeps it in state.
    fn create(&self, client: &C, data: &mut Data) -> Result<()>;

    /// Refreshes the state. Clear the id if the object is gone.
    fn read(&self, client: &C, data: &mut Data) -> Result<()>;

    /// Changes the object in place. After a failure, state keeps its old values and what was set.
    fn update(&self, _client: &C, _data: &mut Data) -> Result<()> {
        bail!("{} cannot be updated in place", self.schema().name)
    }

    /// Deletes the object.
    fn delete(&self, client: &C, data: &mut Data) -> Result<()>;

    /// Checks a whole configuration, in which values may be unknown.
    fn validate(&self, _config: &crate::Value) -> Result<()> {
        Ok(())
    }

    /// Adjusts or refuses a plan. It may run several times for one change.
    fn plan(&self, _client: &C, _plan: &mut Plan) -> Result<()> {
        Ok(())
    }

    /// Fills in what `read` needs, from the id or, where that is empty, from the identity.
    fn import(&self, _client: &C, _data: &mut Data) -> Result<()> {
        bail!("{} cannot be imported", self.schema().name)
    }

    /// Brings stored state from version `from` to the next one.
    fn upgrade(&self, _from: u32, _state: &mut serde_json::Value) -> Result<()> {
        Ok(())
    }

    /// Lays out for exact typing the state that was stored under the SDK's. Blocks need no help.
    fn retype(&self, _state: &mut serde_json::Value) -> Result<()> {
        Ok(())
    }

    /// Brings a stored identity from version `from` to the next one.
    fn upgrade_identity(&self, _from: u32, _identity: &mut serde_json::Value) -> Result<()> {
        Ok(())
    }
}

/// A data source. `C` is what the provider's `configure` function makes.
pub trait DataSource<C>: Sync {
    /// Its type name. This must be quick, as it is called for every data source.
    fn name(&self) -> &'static str {
        self.schema().name
    }

    /// Its shape.
    fn schema(&self) -> &Schema;

    /// The hooks that it needs and was built without. A fallback serves it if there are any.
    fn missing_hooks(&self) -> &[&str] {
        &[]
    }

    /// Fills in the attributes and the id.
    fn read(&self, client: &C, data: &mut Data) -> Result<()>;
}
