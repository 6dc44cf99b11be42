//! What is derived without being said. It differs by platform and, for Google, by era.

use crate::definition::Era;
use crate::ir::Platform;

#[derive(Clone, Copy, Debug)]
pub(super) struct Conventions {
    /// `{{project}}`, `{{region}}` and `{{zone}}` fall back to the provider's, and `project` is injected.
    pub provider_defaults: bool,
    /// Those defaults show in plans.
    pub planned_defaults: bool,
    /// Labels and annotations get their `effective_` and `terraform_` twins.
    pub label_twins: bool,
    pub deletion_policy: bool,
    pub identity: bool,
    /// The older major release whose schemas the platform's own data sources take.
    pub release: Option<u32>,
    /// A resource is a Kubernetes kind.
    pub kinds: bool,
    /// An IAM policy has a data source.
    pub iam_data_sources: bool,
    /// The IAM types of a deprecated resource are deprecated too.
    pub iam_inherits_deprecation: bool,
    /// Every resource has timeouts, declared or not.
    pub default_timeouts: bool,
    /// Timeouts that a resource lacks come from its operation.
    pub operation_timeouts: bool,
    /// Virtual fields alone give a resource an `update` timeout.
    pub virtual_fields_update: bool,
    /// A read or an import gives an unset virtual field its default.
    pub reads_virtual_defaults: bool,
    /// `immutable: false` exempts a field of an immutable resource.
    pub explicit_mutability: bool,
    /// A reference matches a self link or a short name.
    pub self_links: bool,
    /// A reference is sent as a relative path.
    pub expanded_references: bool,
    /// Outputs inside an object that is sent go with it.
    pub sends_nested_outputs: bool,
    /// `ignore_read` keeps the value of a field in a nested object.
    pub keeps_unread_in_objects: bool,
    /// `ignore_read` keeps the value of a field in an array's items.
    pub keeps_unread_in_items: bool,
    /// `sensitive` on a block, an item or a map's value covers all that it holds. Google's schemas
    /// must stay the official ones, where it does not.
    pub sensitivity_spreads: bool,
    /// An update is sent even when its mask is empty, unless fields have requests of their own.
    pub sends_empty_mask: bool,
    /// `conflicts` holds both ways.
    pub symmetric_conflicts: bool,
    /// A path in a field group follows the definition's `properties`, not the schema.
    pub definition_paths: bool,
    /// Defaults and messages pass through Go's string escapes.
    pub go_escapes: bool,
    /// A fractional default is cut to one decimal place.
    pub rounded_defaults: bool,
    /// A resource's schema version may be set by a hook, and so stands in `upstream.yaml`.
    pub handwritten_schema_version: bool,
    /// An enum's `validation` replaces the check of its values.
    pub validation_replaces_enum: bool,
    /// The definitions are older than those that the built-in hooks are written for.
    pub predates_hooks: bool,
    /// What a hook's template may name that the platform fills where no attribute does.
    pub placeholders: &'static [&'static str],
}

impl Conventions {
    pub fn of(platform: Platform, era: Era) -> Self {
        let google = platform == Platform::Google;
        let since = |first: Era| google && era >= first;
        let before = |first: Era| google && era < first;
        Self {
            provider_defaults: google,
            planned_defaults: since(Era::V5),
            label_twins: since(Era::V5),
            deletion_policy: since(Era::V7),
            identity: since(Era::V7) || platform == Platform::Plain,
            release: before(Era::V5).then_some(4),
            kinds: platform == Platform::Kubernetes,
            iam_data_sources: since(Era::V5),
            iam_inherits_deprecation: since(Era::V7),
            default_timeouts: platform != Platform::Kubernetes,
            operation_timeouts: before(Era::V6),
            virtual_fields_update: !before(Era::V7),
            reads_virtual_defaults: platform != Platform::Kubernetes,
            explicit_mutability: before(Era::V6),
            self_links: google,
            expanded_references: before(Era::V5),
            sends_nested_outputs: google,
            keeps_unread_in_objects: !before(Era::V5),
            keeps_unread_in_items: !google,
            sensitivity_spreads: !google,
            sends_empty_mask: before(Era::V5),
            symmetric_conflicts: before(Era::V5),
            definition_paths: google,
            go_escapes: google,
            rounded_defaults: since(Era::V6),
            handwritten_schema_version: before(Era::V5),
            validation_replaces_enum: before(Era::V5),
            predates_hooks: before(Era::V7),
            placeholders: match platform {
                Platform::Google => &[
                    "project",
                    "project_id_or_project",
                    "region",
                    "zone",
                    "deletion_policy",
                ],
                Platform::Kubernetes => &["namespace"],
                Platform::Plain => &[],
            },
        }
    }
}
