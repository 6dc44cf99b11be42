//! What an importer makes of a document.

use serde::Serialize;

use crate::definition::{Product, Resource};

pub(super) struct Imported {
    pub product: Product,
    pub resources: Vec<Found>,
    pub left_out: Vec<LeftOut>,
    /// What the user should know about the product as a whole.
    pub notes: Vec<String>,
}

pub(super) struct Found {
    pub definition: Resource,
    /// The operations that it uses. The first creates it, and identifies it from one import to the next.
    pub operations: Vec<String>,
    pub notes: Vec<String>,
}

/// An operation that no resource uses, and why.
#[derive(Serialize)]
pub(crate) struct LeftOut {
    pub(super) operation: String,
    pub(super) reason: String,
}
