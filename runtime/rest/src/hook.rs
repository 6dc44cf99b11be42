//! The signatures of hooks, and what a hook file imports: `use tfsmith_rest::hook::prelude::*;`.
//!
//! Parameters after those shown here are constants that the definition passes.

use tfsmith_plugin::{Plan, Result, Value};

use crate::{ApiError, Client, Context, Json, Progress, Request, Site};

/// A constant that names an attribute by a path such as `spec.0.name`. `generate` checks that it exists.
pub type Field = &'static str;

/// `custom_expand`, `key_expander`: one attribute's value as JSON.
pub type Expand = fn(&Site, &Value) -> Result<Json>;
/// `custom_flatten`: one JSON field, null where the reply lacks it, as an attribute's value.
pub type Flatten = fn(&Site, &Json) -> Result<Value>;
/// `encoder`, `update_encoder`, `decoder` and `post_create`, `post_read`, `post_update`, `post_delete`:
/// works on a whole body. A decoder that makes it null says that the object is gone.
pub type Body = fn(&mut Context, &mut Json) -> Result<()>;
/// `pre_create`, `pre_read`, `pre_update`, `pre_delete`: adjusts a request, or skips it.
pub type Before = fn(&mut Context, &mut Request) -> Result<()>;
/// `custom_create`, `custom_update`, `custom_delete`, `custom_import`, `post_import`, `post_create_failure`.
pub type Step = fn(&mut Context) -> Result<()>;
/// `custom_diff`: adjusts or refuses a plan.
pub type PlanStep = fn(&Client, &mut Plan) -> Result<()>;
/// `error_retry_predicates`, `error_abort_predicates`, and `read_error_transform` (true means gone).
pub type ErrorTest = fn(&ApiError) -> bool;
/// `operation_waiter`: waits for the operation in a write's reply, and gives the operation's result.
/// An [`ApiError`] from it means that the outcome is not known; any other error, that the operation failed.
pub type Waiter = fn(&Context, &Json) -> Result<Json>;
/// `check_response_func_*`: judges a read (second), given the reply to the write (first).
pub type Check = fn(&Json, Result<&Json, &ApiError>) -> Result<Progress>;
/// `state_upgraders` and `identity_upgraders`: brings a stored state or identity to the next version.
pub type Upgrade = fn(&mut Json) -> Result<()>;
/// `raw_resource_config_validation`: checks a whole configuration.
pub type ValidateConfig = tfsmith_plugin::Validate;

/// What a file of hooks needs.
pub mod prelude {
    pub use serde_json::json;
    pub use tfsmith_macros::hook;
    pub use tfsmith_plugin::{
        Change, ChangeKind, ErrorContext, Plan, Result, Value, anyhow, bail, ensure, set,
    };

    pub use super::Field;
    pub use crate::{
        ApiError, Client, Context, Json, JsonPath, Method, Operation, Paging, Progress, Request,
        Site, from_json, to_json,
    };
}
