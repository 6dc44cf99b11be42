//! What the resources of one product share.

use super::conventions::Conventions;
use super::layers::Layers;
use super::library::Runtime;
use super::names::snake_case;
use crate::definition::{self as def, Version};
use crate::diagnostic::Spanned;
use crate::load::LoadedProduct;

#[derive(Clone)]
pub(super) struct Scope<'a> {
    pub loaded: &'a LoadedProduct,
    /// What Terraform sees, with the keys that the platform implies.
    pub definition: &'a def::Product,
    /// The same before overrides.
    pub api: &'a def::Product,
    pub runtime: &'a Runtime,
    pub hooks: &'a Layers<'a>,
    pub conventions: Conventions,
    /// The API version that the product is generated at.
    pub version: Version,
    /// What its type names start with, such as `acme_storage`.
    pub type_prefix: String,
}

impl Scope<'_> {
    pub fn reaches(&self, min_version: Option<Spanned<Version>>) -> bool {
        min_version.is_none_or(|version| version.value <= self.version)
    }

    /// Whether a resource, or at least its IAM policy, is generated.
    pub fn includes(&self, resource: &def::Resource) -> bool {
        !resource.exclude.is_true() && self.reaches(resource.min_version)
    }

    pub fn includes_field(&self, field: &def::Field) -> bool {
        !field.exclude.is_true()
            && self.reaches(field.min_version)
            && field
                .exact_version
                .is_none_or(|version| version.value == self.version)
    }

    pub fn type_name(&self, resource: &def::Resource) -> String {
        match &resource.legacy_name {
            Some(name) => name.value.clone(),
            None => format!("{}_{}", self.type_prefix, snake_case(&resource.name)),
        }
    }
}
