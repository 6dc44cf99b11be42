//! A resource's lifecycle, as data.
//!
//! URLs, ids and lock names are templates. `{{x}}` stands for the attribute `x`, or for the
//! platform's default of that name. The name may be a path, such as `metadata.0.name`.
//! Generated code fills each struct with `..DEFAULT`, so that new fields break nothing.

use tfsmith_plugin::Schema;

use crate::{Expander, Flattener, NotFoundBody, Operation, Service, Write, hook};

/// A resource that the engine creates, reads, updates, deletes and imports.
#[derive(Clone, Copy)]
pub struct RestResource {
    /// Its shape.
    pub schema: Schema,
    /// The API that it belongs to.
    pub service: &'static Service,
    /// Which of that API's further servers it lives on.
    pub server: Option<&'static str>,
    /// Headers of each of its requests, unless the provider's settings have them.
    pub headers: &'static [(&'static str, &'static str)],
    /// The body of a create. Updates pick their fields from it.
    pub expander: Expander,
    /// How a reply becomes state.
    pub flattener: Flattener,
    /// The template of its id.
    pub id: &'static str,
    /// The attribute that holds the API's own id, which takes the template's place once it is known.
    pub own_id: Option<&'static str>,
    /// The forms of id that an import accepts, in the order to try. With none it cannot be imported.
    pub import_forms: &'static [&'static str],
    /// A lock held around each write.
    pub lock: Option<&'static str>,
    /// Attributes that a read sets from the platform's defaults when they are empty.
    pub defaulted: &'static [&'static str],
    /// Whether URLs and ids take only the last segment of each value, which may be a whole path.
    pub short_names: bool,
    /// Whether its requests never count against the quota of the object's owner.
    pub spares_owner: bool,
    /// The default of its `deletion_policy` attribute, if it has one.
    pub deletion_policy: Option<&'static str>,
    /// Whether an update runs even when only `deletion_policy` differs from state.
    pub always_updates: bool,
    /// What its create does about an object that is there already.
    pub creation: Creation,
    /// How it is created.
    pub create: Operation,
    /// How it is read. With none, state stays as it is.
    pub read: Option<Operation>,
    /// The main update request.
    pub update: Option<Operation>,
    /// Further update requests, in the order to send.
    pub field_updates: &'static [FieldUpdate],
    /// How it is deleted. With none, it is only forgotten.
    pub delete: Option<Operation>,
    /// Attributes that the id or URLs need and that a create may give. They are flattened from the
    /// decoded reply, or from the job's result; one that the user set and the create sent is kept.
    pub from_reply: &'static [&'static str],
    /// Entries of the expander that a create leaves out. If the user set any, an update follows at once.
    pub deferred: &'static [&'static str],
    /// Outputs that the reply to a create gives, and that reads may lack or mask.
    pub shown_once: &'static [&'static str],
    /// The jobs that its writes may start.
    pub task: Option<&'static Task>,
    /// How it shows that a write is still taking effect.
    pub readiness: Option<Readiness>,
    /// The marks of an object that was deleted and can still be read.
    pub gone_when: &'static [Condition],
    /// Whether a create whose job fails leaves the object in state, tainted.
    pub taint_on_failure: bool,
    /// Whether a read's reply of `null` says that the object is gone.
    pub null_when_gone: bool,
    /// How the API's own 404 differs from a gateway's.
    pub not_found_body: NotFoundBody,
    /// What the main update sends.
    pub changes: Changes,
    /// Where it lies inside a parent's reply.
    pub nested: Option<NestedQuery>,
    /// Handwritten steps.
    pub hooks: Hooks,
    /// Hooks that it needs and that are not written. With any, each plan and import is refused.
    pub missing_hooks: &'static [&'static str],
}

/// What a create does about an object that is there already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Creation {
    /// Nothing, as the API refuses it or makes another.
    New,
    /// It looks first, and fails, as the API would overwrite it.
    Upsert,
    /// It updates it, as the object is always there.
    Singleton,
}

/// A job that reports its own progress. Each path is dotted JSON names.
#[derive(Clone, Copy)]
pub struct Task {
    /// The writes that start one.
    pub writes: &'static [Write],
    /// Where the reply to a write holds a job, or a list of them. With none, a 202 reply is the job.
    pub found_at: &'static [&'static str],
    /// The template of its URL, with `{{job_id}}`.
    pub url: Option<&'static str>,
    /// The path to that id.
    pub id: &'static str,
    /// The path to its URL. With neither, a header gives it.
    pub link: Option<&'static str>,
    /// The path to its status.
    pub status: &'static str,
    /// The statuses of one that ended well.
    pub succeeded: &'static [&'static str],
    /// Those of one that failed.
    pub failed: &'static [&'static str],
    /// The path to the cause of a failure.
    pub message: Option<&'static str>,
    /// The path to the new object, its id or its URL.
    pub result: Option<&'static str>,
}

/// A status of the object itself.
#[derive(Clone, Copy)]
pub struct Readiness {
    /// The dotted JSON path to it.
    pub path: &'static str,
    /// What it is while a write takes effect.
    pub pending: &'static [&'static str],
    /// What it is after a write that went wrong.
    pub failed: &'static [&'static str],
}

/// A test of one value in an object.
#[derive(Clone, Copy)]
pub struct Condition {
    /// The dotted JSON path to it.
    pub path: &'static str,
    /// The values that pass. With none, any does that is not null, false, zero or empty.
    pub values: &'static [&'static str],
}

/// What the main update of an object sends.
#[derive(Clone, Copy)]
pub struct Changes {
    /// The entries of the expander that it sends, in the order of the mask.
    pub fields: &'static [UpdateField],
    /// Whether a mask names what changed.
    pub mask: bool,
    /// Whether it is sent even when the mask is empty.
    pub send_empty_mask: bool,
    /// Whether only the fields that changed are sent, and nothing if none did.
    pub changed_only: bool,
}

/// One attribute in an update.
#[derive(Clone, Copy)]
pub struct UpdateField {
    pub(crate) name: &'static str,
    pub(crate) mask: &'static [&'static str],
    pub(crate) sent: bool,
}

impl UpdateField {
    /// A top-level entry of the expander, and what its change adds to the mask.
    pub const fn new(name: &'static str, mask: &'static [&'static str]) -> Self {
        Self {
            name,
            mask,
            sent: true,
        }
    }

    /// An attribute that is no entry of its own, such as one in an inline object, but adds to the mask.
    pub const fn mask_only(name: &'static str, mask: &'static [&'static str]) -> Self {
        Self {
            name,
            mask,
            sent: false,
        }
    }
}

/// A request that updates some fields, sent when one of them changed.
#[derive(Clone, Copy)]
pub struct FieldUpdate {
    /// The request.
    pub operation: Operation,
    /// The top-level entries of the expander that it sends.
    pub fields: &'static [&'static str],
    /// A JSON field that is read just before, and sent back.
    pub fingerprint: Option<&'static str>,
    /// The one value that it gives its field, for which it needs no body.
    pub only_for: Option<&'static str>,
}

/// An object that is an item of a list in its parent.
#[derive(Clone, Copy)]
pub struct NestedQuery {
    /// The JSON keys that lead to the list.
    pub keys: &'static [&'static str],
    /// The attributes that pick the item.
    pub identity: &'static [&'static str],
    /// Whether items are bare strings.
    pub list_of_ids: bool,
    /// The envelope of each item, as JSON text, where it is not the object itself.
    pub item: Option<&'static str>,
    /// Whether a write sends the parent's whole list.
    pub modify_by_patch: bool,
    /// Whether such a create or delete names the list in a mask.
    pub mask: bool,
    /// Whether `pre_update` hooks get the body that such an update sends, and not the item alone.
    pub hooks_see_parent: bool,
}

/// Handwritten steps. The hooks of one list run in order.
#[derive(Clone, Copy)]
pub struct Hooks {
    /// Check the configuration.
    pub validate: &'static [hook::ValidateConfig],
    /// Adjust the plan.
    pub plan: &'static [hook::PlanStep],
    /// Rewrite the body of a create, and of the main update if there is no update encoder.
    pub encoder: &'static [hook::Body],
    /// Rewrite the body of each update.
    pub update_encoder: &'static [hook::Body],
    /// Rewrite a reply before it is flattened.
    pub decoder: &'static [hook::Body],
    /// Before the create request.
    pub pre_create: &'static [hook::Before],
    /// After the create request and its job.
    pub post_create: &'static [hook::Body],
    /// After a create that failed.
    pub post_create_failure: &'static [hook::Step],
    /// In place of all that a create does before its closing read.
    pub custom_create: &'static [hook::Step],
    /// Before the read request.
    pub pre_read: &'static [hook::Before],
    /// After the read request.
    pub post_read: &'static [hook::Body],
    /// Before each update request.
    pub pre_update: &'static [hook::Before],
    /// After all update requests.
    pub post_update: &'static [hook::Body],
    /// In place of all that an update does before its closing read.
    pub custom_update: &'static [hook::Step],
    /// Before the delete request.
    pub pre_delete: &'static [hook::Before],
    /// After the delete request and its job.
    pub post_delete: &'static [hook::Body],
    /// In place of the delete request.
    pub custom_delete: &'static [hook::Step],
    /// In place of matching the import forms.
    pub custom_import: &'static [hook::Step],
    /// After matching the import forms.
    pub post_import: &'static [hook::Step],
    /// Errors to retry, beside the platform's.
    pub retry: &'static [hook::ErrorTest],
    /// Errors never to retry.
    pub abort: &'static [hook::ErrorTest],
    /// Errors of a read that mean the object is gone, beside 404.
    pub gone: &'static [hook::ErrorTest],
    /// State upgraders, each with the version that it starts from.
    pub upgraders: &'static [(u32, hook::Upgrade)],
    /// Identity upgraders, each with the version that it starts from.
    pub identity_upgraders: &'static [(u32, hook::Upgrade)],
}
