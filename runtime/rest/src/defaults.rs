//! What generated code leaves unsaid in a lifecycle.

use tfsmith_plugin::Schema;

use crate::{
    Create, Delete, FieldUpdate, Hooks, Method, NestedQuery, NotFoundBody, Operation, Paging, Poll,
    Read, RestResource, Service, Update, Wait, hooks,
};

impl RestResource {
    /// A resource with no attributes and no requests.
    pub const DEFAULT: Self = Self {
        schema: Schema::EMPTY,
        service: &Service::DEFAULT,
        expander: &[],
        flattener: &[],
        id: "",
        import_forms: &[],
        lock: None,
        defaulted: &[],
        long_form_project: false,
        deletion_policy: None,
        create: Create::DEFAULT,
        read: None,
        update: None,
        field_updates: &[],
        delete: None,
        nested: None,
        hooks: Hooks::DEFAULT,
        missing_hooks: &[],
    };
}

impl Create {
    /// A `POST` that takes effect at once.
    pub const DEFAULT: Self = Self {
        method: Method::Post,
        url: "",
        wait: Wait::None,
        from_reply: &[],
        deferred: &[],
        taint_on_failure: false,
        request_wrapper: None,
    };
}

impl Read {
    /// A `GET` whose reply is the object.
    pub const DEFAULT: Self = Self {
        method: Method::Get,
        url: "",
        response_wrapper: None,
        paging: Paging::None,
        null_when_gone: false,
        not_found_body: NotFoundBody::NoPage,
    };
}

impl Update {
    /// A `PUT` with no mask that takes effect at once.
    pub const DEFAULT: Self = Self {
        method: Method::Put,
        url: "",
        wait: Wait::None,
        fields: &[],
        wrapper: None,
        mask: false,
        send_empty_mask: false,
        changed_only: false,
        merge_patch: false,
        content_type: None,
    };
}

impl FieldUpdate {
    /// A `PUT` that takes effect at once.
    pub const DEFAULT: Self = Self {
        method: Method::Put,
        url: "",
        wait: Wait::None,
        fields: &[],
        fingerprint: None,
    };
}

impl Delete {
    /// A `DELETE` that takes effect at once.
    pub const DEFAULT: Self = Self {
        method: Method::Delete,
        url: "",
        wait: Wait::None,
    };
}

impl Operation {
    /// An operation that has finished when the reply comes.
    pub const DEFAULT: Self = Self {
        waiter: |_, reply| Ok(reply.clone()),
        gives_object: false,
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
        modify_by_patch: false,
        mask: false,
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
    };
}
