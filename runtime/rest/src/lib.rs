//! One create, read, update, delete and import engine over a static description of a resource.

mod convert;
pub mod hook;
mod lifecycle;
mod product;

pub use convert::{Expand, Expander, Flatten, Flattener};
pub use lifecycle::{
    Create, Delete, FieldUpdate, Hooks, Lookup, Method, NestedQuery, Operation, Poll, Read,
    RestResource, Update, UpdateField, Wait,
};
pub use product::{Product, Service};
/// A value in a request or a reply.
pub use serde_json::Value as Json;
