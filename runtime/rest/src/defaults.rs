//! What generated code leaves unsaid in a lifecycle.

use tfsmith_plugin::Schema;

use crate::{
    Changes, Creation, FieldUpdate, Hooks, Method, NestedQuery, NotFoundBody, Operation, Poll,
    RestResource, Service, Task, hooks,
};

impl RestResource {
    /// A resource with no attributes and no requests.
    pub const DEFAULT: Self = Self {
        schema: Schema::EMPTY,
        service: &Service::DEFAULT,
        server: None,
        headers: &[],
        expander: &[],
        flattener: &[],
        id: "",
        own_id: None,
        import_forms: &[],
        lock: None,
        defaulted: &[],
        short_names: false,
        spares_owner: false,
        deletion_policy: None,
        always_updates: false,
        creation: Creation::New,
        create: Operation::new(Method::Post, ""),
        read: None,
        update: None,
        field_updates: &[],
        delete: None,
        from_reply: &[],
        deferred: &[],
        shown_once: &[],
        task: None,
        readiness: None,
        gone_when: &[],
        taint_on_failure: false,
        null_when_gone: false,
        not_found_body: NotFoundBody::NoPage,
        changes: Changes::DEFAULT,
        nested: None,
        hooks: Hooks::DEFAULT,
        missing_hooks: &[],
    };
}

impl Changes {
    /// No field, and no mask.
    pub const DEFAULT: Self = Self {
        fields: &[],
        mask: false,
        send_empty_mask: false,
        changed_only: false,
    };
}

impl FieldUpdate {
    /// A `PUT` of no field.
    pub const DEFAULT: Self = Self {
        operation: Operation::new(Method::Put, ""),
        fields: &[],
        fingerprint: None,
        only_for: None,
    };
}

impl Task {
    /// A job that no write starts, at the reply's `Location` and with a `status`.
    pub const DEFAULT: Self = Self {
        writes: &[],
        found_at: &[],
        url: None,
        id: "id",
        link: None,
        status: "status",
        succeeded: &[],
        failed: &[],
        message: None,
        result: None,
    };
}

impl Poll {
    /// Reading until the object is there.
    pub const DEFAULT: Self = Self {
        check: hooks::poll_check_for_existence,
        occurrences: 1,
        ignore_failure: false,
    };
}

impl NestedQuery {
    /// An item, picked by `name`, of a reply that is a list.
    pub const DEFAULT: Self = Self {
        keys: &[],
        identity: &["name"],
        list_of_ids: false,
        item: None,
        modify_by_patch: false,
        mask: false,
        hooks_see_parent: false,
    };
}

impl Hooks {
    /// No hooks.
    pub const DEFAULT: Self = Self {
        validate: &[],
        plan: &[],
        encoder: &[],
        update_encoder: &[],
        decoder: &[],
        pre_create: &[],
        post_create: &[],
        post_create_failure: &[],
        custom_create: &[],
        pre_read: &[],
        post_read: &[],
        pre_update: &[],
        post_update: &[],
        custom_update: &[],
        pre_delete: &[],
        post_delete: &[],
        custom_delete: &[],
        custom_import: &[],
        post_import: &[],
        retry: &[],
        abort: &[],
        gone: &[],
        upgraders: &[],
        identity_upgraders: &[],
    };
}
