//! Terraform providers in Rust that validate, plan and apply as the Go SDK does.

mod data;
mod plan;
mod provider;
mod resource;
mod schema;
mod value;

pub use anyhow::{Context as ErrorContext, Error, Result, anyhow, bail, ensure};

pub use data::Data;
pub use plan::Plan;
pub use provider::Provider;
pub use resource::{DataSource, IdentityAttribute, Resource, Schema, Timeouts};
pub use schema::{
    Attribute, Block, Change, ChangeKind, Literal, Normalize, Presence, SetKey, Suppress, Type,
    Validate,
};
pub use value::Value;
