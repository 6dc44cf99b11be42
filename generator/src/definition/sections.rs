//! The mappings inside a resource.

use indexmap::IndexMap;

use super::declare::{choice, record};
use super::values::{Flag, Hooks, Text, Texts};
use super::words::{Verb, Version};
use crate::diagnostic::Spanned;

record! {
    CustomCode("custom code", unknown: Error) {
        /// Rewrites the body of a create, and of an update that has no `update_encoder`.
        encoder: Hooks,
        /// Rewrites the body of an update.
        update_encoder: Hooks,
        /// Rewrites a reply before it is flattened.
        decoder: Hooks,
        /// Runs before the create request.
        pre_create: Hooks,
        /// Runs after a create.
        post_create: Hooks,
        /// Runs after a create that failed.
        post_create_failure: Hooks,
        /// Replaces create.
        custom_create: Hooks,
        /// Runs before the read request.
        pre_read: Hooks,
        /// Runs after the read request.
        post_read: Hooks,
        /// Runs before the update request.
        pre_update: Hooks,
        /// Runs after an update.
        post_update: Hooks,
        /// Replaces update.
        custom_update: Hooks,
        /// Runs before the delete request.
        pre_delete: Hooks,
        /// Runs after a delete.
        post_delete: Hooks,
        /// Replaces delete.
        custom_delete: Hooks,
        /// Replaces the parsing of an import id.
        custom_import: Hooks,
        /// Runs after an import id was parsed.
        post_import: Hooks,
        /// Checks the configuration as a whole.
        raw_resource_config_validation: Hooks,
        /// Magic Modules' code that adds attributes. `extra_fields` in `upstream.yaml` stands for it.
        extra_schema_entry: Hooks,
        /// More attributes for the resource identity.
        custom_identity: Texts,
    }
    no_effect {
        constants test_check_destroy test_constants tgc_decoder tgc_encoder
        tgc_ignore_terraform_decoder tgc_ignore_terraform_encoder
    }
}

record! {
    Timeouts("timeouts", unknown: Error) {
        /// Minutes for a create.
        insert_minutes: Option<u32>,
        /// Minutes for an update.
        update_minutes: Option<u32>,
        /// Minutes for a delete.
        delete_minutes: Option<u32>,
        /// Minutes for a read, which has a key in the `timeouts` block only where `only` lists it.
        read_minutes: Option<u32>,
        /// The keys of the resource's `timeouts` block, in place of the usual ones. With none there is no block.
        only: Option<Vec<TimeoutKey>>,
    }
}

record! {
    Async("async", unknown: Warning) {
        /// `OpAsync`, the default, polls the operation that a change returns. `PollAsync` repeats the read.
        r#type: Option<Spanned<AsyncType>>,
        /// The actions that wait. All three by default.
        actions: Option<Vec<Action>>,
        /// For `OpAsync`: where operations are.
        operation: Option<Operation>,
        /// For `OpAsync`: what a finished operation holds.
        result: OperationResult,
        /// For `OpAsync`: polling needs a project, though the resource's URL has none.
        include_project: Flag,
        /// For `PollAsync`: decides that a create or an update is complete.
        check_response_func_existence: Hooks,
        /// For `PollAsync`: decides that a delete is complete.
        check_response_func_absence: Hooks,
        /// For `PollAsync`: how many times in a row the check must pass. 1 by default.
        target_occurrences: Option<u32>,
        /// For `PollAsync`: a wait that fails is no error.
        suppress_error: Flag,
    }
}

choice! {
    AsyncType("async type") {
        OpAsync = "OpAsync",
        PollAsync = "PollAsync",
    }
}

choice! {
    Action("action") {
        Create = "create",
        Update = "update",
        Delete = "delete",
    }
}

record! {
    Operation("operation", unknown: Warning) {
        /// An operation's URL, relative to the product's, with `{{op_id}}` for its name.
        base_url: Text,
        /// An operation's whole URL, in place of `base_url`.
        full_url: Text,
        /// Waits for an operation that is not of the standard kind.
        waiter: Hooks,
        /// The timeouts of a resource that has none, up to 5.x and again in the era `v7.43`.
        timeouts: Option<Timeouts>,
    }
}

record! {
    OperationResult("operation result", unknown: Warning) {
        /// The operation's `response` is the object.
        resource_inside_response: Flag,
    }
}

record! {
    NestedQuery("nested query", unknown: Error) {
        /// The path from the parent object to the list.
        keys: Texts,
        /// The items are bare strings.
        is_list_of_ids: Flag,
        /// Create, update and delete send the whole edited list to the parent.
        modify_by_patch: Flag,
    }
}

record! {
    IamPolicy("IAM policy", unknown: Warning) {
        /// Generate no IAM resources after all.
        exclude: Flag,
        /// The most stable API version that has the policy.
        min_version: Option<Spanned<Version>>,
        /// Marks the IAM resources as deprecated, and tells users what to do.
        deprecation_message: Text,
        /// The URL of the policy's owner, whose placeholders become attributes. By default the resource's.
        base_url: Text,
        /// The owner's URL for requests, where it differs from `base_url`.
        self_link: Text,
        /// What joins the owner's URL and the method. `/` by default.
        method_name_separator: Text,
        /// `getIamPolicy` by default.
        fetch_iam_policy_method: Text,
        /// GET by default.
        fetch_iam_policy_verb: Option<Spanned<Verb>>,
        /// `setIamPolicy` by default.
        set_iam_policy_method: Text,
        /// POST by default.
        set_iam_policy_verb: Option<Spanned<Verb>>,
        /// The policy is sent under the key `policy`. True by default.
        wrapped_policy_obj: Flag,
        /// Send an update mask with the policy.
        update_mask: Flag,
        /// The attribute that names the owner, in place of `name`.
        parent_resource_attribute: Text,
        /// The owner's type name, for examples.
        parent_resource_type: Text,
        /// Examples name the owner by its `id`.
        parent_is_resource_id: Flag,
        /// Allows conditions, and says where a read asks for the policy version that has them.
        iam_conditions_request_type: Option<Spanned<IamConditionsRequestType>>,
        /// The policy version to ask for, in place of the newest.
        iam_policy_version: Text,
        /// The forms of id that name the owner. By default the resource's.
        import_format: Texts,
        /// Decides that two names of the owner mean the same.
        custom_diff_suppress: Hooks,
        /// Checks the attribute that names the owner.
        validation: Hooks,
        /// State keeps the attributes as they were written, and another form of a name is a change.
        /// The owner's attribute is required, and no shorter forms are derived.
        verbatim: Flag,
        /// With `verbatim`, the forms that the owner's attribute takes, the longest first. They
        /// are the forms of an import too, which stores the id in that attribute.
        name_format: Texts,
        /// With `verbatim`, what ids start with. By default the owner's path.
        id_format: Text,
        /// With `verbatim`, an attribute that is not set gets the provider's value in state. True by default.
        stores_defaults: Flag,
        /// `user_project_override` bills the owner's project. True by default.
        bills_project: Flag,
        /// Also generate `_iam_audit_config`, and have each write cover the audit configs.
        audit_configs: Flag,
        /// Members, bindings and audit configs share writes, as the provider's `batching` allows.
        batched: Flag,
        /// A policy with no bindings is written without its etag.
        empties_without_etag: Flag,
        /// The lock that a write holds, where another resource changes the same data.
        mutex: Text,
        /// The owner's list that holds the policy, where the two methods read and update the owner itself.
        owner_field: Text,
        /// Turns the reply to a read into a policy.
        decoder: Hooks,
        /// Turns a policy into the body of a write.
        encoder: Hooks,
        /// Gives the resources a `timeouts` block with `create`, and this default.
        insert_minutes: Option<Spanned<u32>>,
        /// One hook for each earlier version of the resources' state, from 0.
        state_upgraders: Hooks,
        /// For tests, the value of each placeholder that does not take any text.
        samples: IndexMap<String, String>,
        /// A role that the owner accepts, for examples and tests.
        allowed_iam_role: Text,
        /// A role that tests must keep in a policy that they replace.
        admin_iam_role: Text,
    }
    no_effect {
        custom_import_state_id_funcs example_config_body exclude_import_test exclude_tgc
        sample_config_body substitute_zone_value test_project_name
    }
}

choice! {
    IamConditionsRequestType("request type") {
        RequestBody = "REQUEST_BODY",
        QueryParam = "QUERY_PARAM",
        QueryParamNested = "QUERY_PARAM_NESTED",
    }
}

record! {
    References("references", unknown: Error) {
        /// The address of the API's reference.
        api: Option<String>,
        /// Guides, as title and address.
        guides: IndexMap<String, String>,
    }
}

record! {
    Docs("docs", unknown: Error) {
        /// A warning at the top of the page.
        warning: Option<String>,
        /// A note at the top of the page.
        note: Option<String>,
        /// Text after the required arguments.
        required_properties: Option<String>,
        /// Text after the optional arguments.
        optional_properties: Option<String>,
        /// Text after the write-only arguments.
        write_only_properties: Option<String>,
        /// Text after the attributes.
        attributes: Option<String>,
    }
}

choice! {
    TimeoutKey("key of `timeouts`") {
        Create = "create",
        Read = "read",
        Update = "update",
        Delete = "delete",
    }
}
