//! Terraform providers in Rust. Each type has a [`Typing`]: exact, or that of the Go SDK.
//!
//! Describe each type with a [`Schema`], implement [`Resource`] or [`DataSource`] for it, and
//! call [`Provider::serve`] from `main`. `examples/notes.rs` is a complete provider.
//! [`Service`] runs the same operations without Terraform, for tests.

mod catalog;
mod change;
mod check;
mod conform;
mod data;
mod diagnostic;
mod duration;
mod exact;
mod exchange;
mod finder;
mod identity;
mod log;
mod moment;
mod path;
mod plan;
mod private;
mod provider;
mod publish;
mod resource;
mod rivals;
mod schema;
mod sdk;
mod secrets;
mod service;
pub mod set;
mod stateless;
mod typing;
mod validate;

pub use anyhow::{Context as ErrorContext, Error, Result, anyhow, bail, ensure};

pub use change::{Change, ChangeKind};
pub use data::Data;
pub use diagnostic::{NotKnownYet, catch_panic};
pub use duration::parse_duration;
pub use exchange::{Exchange, observe_exchanges};
pub use finder::{Finder, HIDDEN, cover};
pub use log::start as start_log;
pub use moment::parse_time;
pub use plan::Plan;
pub use provider::{Provider, Types};
pub use resource::{DataSource, IdentityAttribute, Resource, Schema, Timeouts};
pub use schema::{
    Attribute, Block, Layout, Literal, Normalize, Presence, SetKey, Suppress, Type, Validate,
};
pub use secrets::{Secrets, keep_secret};
pub use service::Service;
pub use stateless::{Action, EphemeralResource, Found, ListResource, Take};
pub use tfsmith_model::{Typing, Value};
pub use tfsmith_protocol::{
    Claim, Diagnostic, Instance, Lease, List, Listed, Lock, Locks, Opened, Outcome, Path, Planned,
    Severity, Subject, known_at_build,
};
