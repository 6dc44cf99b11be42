//! Where in a resource a field stands.

/// What lies around a field.
#[derive(Clone, Debug, Default)]
pub(super) struct Parent {
    pub container: Container,
    /// The attribute path so far, such as `spec.0.`.
    pub path: String,
    /// The dotted names of the definition so far, such as `spec.`.
    pub lineage: String,
    /// Whether a change to the field replaces the resource, unless the field says otherwise.
    pub replaces: bool,
    /// Whether an array or a map lies above.
    pub repeats: bool,
    /// Whether the field is left out of every request and reply.
    pub local: bool,
    /// Whether a block above is sensitive.
    pub sensitive: bool,
    /// Whether Terraform is told only the type of what lies here, and no flags.
    pub bare: bool,
    /// Whether the enclosing object is flattened.
    pub is_flattened: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Container {
    #[default]
    Resource,
    Object,
    Items,
    Entries,
}
