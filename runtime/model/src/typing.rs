//! The two sets of rules about values.

use serde::Serialize;

/// What the values of a resource or a data source mean to Terraform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Typing {
    /// As in terraform-plugin-sdk v2: null and zero are one value, and objects are lists of blocks.
    #[default]
    Sdk,
    /// As in the API: null is no zero, objects are attributes, and Terraform checks each plan and
    /// result. What the server makes of a write is no drift.
    Exact,
}
