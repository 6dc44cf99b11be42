//! A resource's lifecycle, as data.
//!
//! URLs, ids and lock names are templates. `{{x}}` stands for the attribute `x`, or for the
//! platform's default of that name. The name may be a path, such as `metadata.0.name`.
//! Generated code fills each struct with `..DEFAULT`, so that new fields break nothing.

use tfsmith_plugin::Schema;

use crate::{Expander, Flattener, Service, hook};

/// An HTTP method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// `GET`
    Get,
    /// `POST`
    Post,
    /// `PUT`
    Put,
    /// `PATCH`
    Patch,
    /// `DELETE`
    Delete,
}

/// A resource that the engine creates, reads, updates, deletes and imports.
#[derive(Clone, Copy)]
pub struct RestResource {
    /// Its shape.
    pub schema: Schema,
    /// The API that it belongs to.
    pub service: &'static Service,
    /// The body of a create. Updates pick their fields from it.
    pub expander: Expander,
    /// How a reply becomes state.
    pub flattener: Flattener,
    /// The template of its id.
    pub id: &'static str,
    /// The forms of id that an import accepts, in the order to try. With none it cannot be imported.
    pub import_forms: &'static [&'static str],
    /// A lock held around each write.
    pub lock: Option<&'static str>,
    /// Attributes that a read sets from the platform's defaults when they are empty, such as `project`.
    pub defaulted: &'static [&'static str],
    /// Whether values may be long names, such as `projects/x`, of which URLs and ids take the last part.
    pub long_form_project: bool,
    /// The default of its `deletion_policy` attribute, if it has one.
    pub deletion_policy: Option<&'static str>,
    /// How it is created.
    pub create: Create,
    /// How it is read. With none, state stays as it is.
    pub read: Option<Read>,
    /// The main update request.
    pub update: Option<Update>,
    /// Further update requests, in the order to send.
    pub field_updates: &'static [FieldUpdate],
    /// How it is deleted. With none, it is only forgotten.
    pub delete: Option<Delete>,
    /// Where it lies inside a parent's reply.
    pub nested: Option<NestedQuery>,
    /// Handwritten steps.
    pub hooks: Hooks,
    /// Hooks that it needs and that are not written. With any, each plan and import is refused.
    pub missing_hooks: &'static [&'static str],
}

/// The request that creates an object.
#[derive(Clone, Copy)]
pub struct Create {
    /// Its method.
    pub method: Method,
    /// Its URL.
    pub url: &'static str,
    /// What follows it.
    pub wait: Wait,
    /// Attributes that the id or URLs need and that the server may give. They are flattened from the
    /// decoded reply, or from the operation's result; one that the user set is kept.
    pub from_reply: &'static [&'static str],
    /// Entries of the expander that it leaves out. If the user set any, an update follows at once.
    pub deferred: &'static [&'static str],
    /// Whether a failed operation leaves the object in state, tainted.
    pub taint_on_failure: bool,
    /// The key that request bodies are wrapped in.
    pub request_wrapper: Option<&'static str>,
}

/// The request that reads an object.
#[derive(Clone, Copy)]
pub struct Read {
    /// Its method.
    pub method: Method,
    /// Its URL.
    pub url: &'static str,
    /// The key that replies are wrapped in.
    pub response_wrapper: Option<&'static str>,
    /// How to get the next page, where the object is an item of a list.
    pub paging: Paging,
    /// Whether a reply of `null` says that the object is gone.
    pub null_when_gone: bool,
    /// How the API's own 404 differs from a gateway's.
    pub not_found_body: NotFoundBody,
}

/// The body with which the API itself says that an object is not there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NotFoundBody {
    /// Anything but an HTML page.
    #[default]
    NoPage,
    /// JSON.
    Json,
    /// Anything.
    Any,
}

/// How a list continues. A `Link: <...>; rel="next"` header is followed in every case.
#[derive(Clone, Copy)]
pub enum Paging {
    /// It does not, but for that header.
    None,
    /// A query parameter counts pages.
    Number {
        /// Its name.
        parameter: &'static str,
        /// The number of the first page, which is read without the parameter.
        first: usize,
    },
    /// A query parameter counts the items to skip.
    Offset(&'static str),
    /// Each reply has a token for the next request.
    Token {
        /// The query parameter that takes it.
        parameter: &'static str,
        /// The dotted JSON path that gives it.
        next: &'static str,
    },
    /// Each reply has the next page's URL at this dotted JSON path.
    Url(&'static str),
}

/// The main request that updates an object.
#[derive(Clone, Copy)]
pub struct Update {
    /// Its method.
    pub method: Method,
    /// Its URL.
    pub url: &'static str,
    /// What follows it.
    pub wait: Wait,
    /// The key that its body is wrapped in, in place of the create's. An empty one wraps nothing.
    pub wrapper: Option<&'static str>,
    /// The entries of the expander that it sends, in the order of the mask.
    pub fields: &'static [UpdateField],
    /// Whether an `updateMask` parameter names what changed.
    pub mask: bool,
    /// Whether it is sent even when the mask is empty.
    pub send_empty_mask: bool,
    /// Whether only the fields that changed are sent, and nothing if none did.
    pub changed_only: bool,
    /// Whether the body is a JSON merge patch (RFC 7396), in which null removes a field or a key.
    pub merge_patch: bool,
    /// The media type of the body, if it is not `application/json`.
    pub content_type: Option<&'static str>,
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
    /// Its method.
    pub method: Method,
    /// Its URL.
    pub url: &'static str,
    /// What follows it.
    pub wait: Wait,
    /// The top-level entries of the expander that it sends.
    pub fields: &'static [&'static str],
    /// A JSON field that is read just before, and sent back.
    pub fingerprint: Option<&'static str>,
}

/// The request that deletes an object.
#[derive(Clone, Copy)]
pub struct Delete {
    /// Its method.
    pub method: Method,
    /// Its URL.
    pub url: &'static str,
    /// What follows it.
    pub wait: Wait,
}

/// How to tell that a write has taken effect.
#[derive(Clone, Copy)]
pub enum Wait {
    /// The reply says so.
    None,
    /// The reply is a long-running operation.
    Operation(Operation),
    /// Reads say so in time.
    Poll(Poll),
}

/// Waiting for a long-running operation.
#[derive(Clone, Copy)]
pub struct Operation {
    /// Waits, and gives the result.
    pub waiter: hook::Waiter,
    /// Whether the result is the object.
    pub gives_object: bool,
}

/// Reading until a check passes.
#[derive(Clone, Copy)]
pub struct Poll {
    /// Judges each read.
    pub check: hook::Check,
    /// How many reads in a row must pass.
    pub occurrences: u32,
    /// Whether a failure is harmless.
    pub ignore_failure: bool,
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
    /// Whether a write sends the parent's whole list.
    pub modify_by_patch: bool,
    /// Whether such a create or delete names the list in an `updateMask`.
    pub mask: bool,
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
    /// After the create request and its operation.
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
    /// After the delete request and its operation.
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
}
