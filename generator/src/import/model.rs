//! The definitions that an import writes. Fields are declared in the order of the YAML.

use serde::Serialize;
use serde_json::Value as Json;

use crate::ir::portable;

#[derive(Debug, Default, Serialize)]
pub(super) struct Product {
    pub name: String,
    pub display_name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub platform: Option<&'static str>,
    #[serde(skip_serializing_if = "is_default")]
    pub provider: Option<Provider>,
    #[serde(skip_serializing_if = "is_default")]
    pub authentication: Option<Authentication>,
    pub versions: Vec<Version>,
    #[serde(skip_serializing_if = "is_default")]
    pub scopes: Vec<String>,
}

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Provider {
    pub name: String,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Authentication {
    Bearer,
    Oauth2 {
        token_url: String,
    },
    ApiKey {
        #[serde(skip_serializing_if = "is_default")]
        header: Option<String>,
        #[serde(skip_serializing_if = "is_default")]
        query: Option<String>,
    },
    Basic,
}

#[derive(Debug, Serialize)]
pub(super) struct Version {
    name: &'static str,
    base_url: String,
}

impl Version {
    /// A document describes one version of an API. Calling it `ga` makes it the one that is generated.
    pub fn only(base_url: String) -> Vec<Self> {
        vec![Version {
            name: "ga",
            base_url,
        }]
    }
}

/// Declares a struct whose YAML holds only the keys that differ from their defaults.
macro_rules! sparse {
    ($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $ty:ty,)* }) => {
        $(#[$meta])*
        #[derive(Debug, Default, PartialEq, Serialize)]
        pub(super) struct $name {
            $($(#[$field_meta])* #[serde(skip_serializing_if = "is_default")] pub $field: $ty,)*
        }
    };
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

sparse! {
    struct Resource {
        name: String,
        description: String,
        base_url: String,
        self_link: String,
        create_url: Option<String>,
        create_verb: Option<String>,
        read_verb: Option<String>,
        update_url: Option<String>,
        update_verb: Option<String>,
        update_mask: bool,
        update_content_type: Option<String>,
        delete_url: Option<String>,
        delete_verb: Option<String>,
        exclude_delete: bool,
        immutable: bool,
        id_format: String,
        import_format: Vec<String>,
        request_wrapper: Option<String>,
        update_wrapper: Option<String>,
        response_wrapper: Option<String>,
        null_when_gone: bool,
        not_found_body: Option<NotFoundBody>,
        identity: Vec<String>,
        list: Option<List>,
        autogen_async: bool,
        #[serde(rename = "async")]
        waiting: Option<Async>,
        custom_code: CustomCode,
        iam_policy: Option<IamPolicy>,
        parameters: Vec<Field>,
        properties: Vec<Field>,
    }
}

sparse! {
    struct CustomCode {
        update_encoder: Option<String>,
    }
}

sparse! {
    struct List {
        url: String,
        items: Option<String>,
        paging: Option<Paging>,
    }
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Paging {
    Page {
        parameter: String,
        first: u64,
    },
    Offset {
        parameter: String,
    },
    Token {
        parameter: String,
        next: String,
    },
    Link {
        #[serde(skip_serializing_if = "is_default")]
        next: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum NotFoundBody {
    Json,
    Any,
}

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Async {
    #[serde(rename = "type")]
    kind: &'static str,
    actions: Vec<&'static str>,
    operation: AsyncOperation,
    result: AsyncResult,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
enum AsyncOperation {
    Standard { base_url: &'static str },
    Other { waiter: &'static str },
}

#[derive(Debug, PartialEq, Serialize)]
struct AsyncResult {
    resource_inside_response: bool,
}

impl Async {
    /// Waiting for the older kind of operation, which links to itself and has no result.
    pub fn linked_operation(actions: Vec<&'static str>) -> Self {
        Async {
            operation: AsyncOperation::Other {
                waiter: "wait_for_linked_operation",
            },
            result: AsyncResult {
                resource_inside_response: false,
            },
            ..Self::operation(actions)
        }
    }

    /// Waiting for the standard long-running operation, whose name is its URL and whose result is the object.
    pub fn operation(actions: Vec<&'static str>) -> Self {
        Async {
            kind: "OpAsync",
            actions,
            operation: AsyncOperation::Standard {
                base_url: "{{op_id}}",
            },
            result: AsyncResult {
                resource_inside_response: true,
            },
        }
    }
}

sparse! {
    struct IamPolicy {
        method_name_separator: String,
        fetch_iam_policy_verb: Option<String>,
        set_iam_policy_verb: Option<String>,
        parent_resource_attribute: String,
        iam_conditions_request_type: Option<&'static str>,
        import_format: Vec<String>,
    }
}

sparse! {
    /// A field, or the items of one.
    struct Field {
        name: String,
        api_name: Option<String>,
        #[serde(rename = "type")]
        kind: Option<FieldType>,
        format: Option<&'static str>,
        description: String,
        url_param_only: bool,
        required: bool,
        output: bool,
        immutable: bool,
        update_only: bool,
        sent_in_update: bool,
        input_only: bool,
        ignore_read: bool,
        sensitive: bool,
        default_from_api: bool,
        #[serde(serialize_with = "portable")]
        default_value: Option<Json>,
        #[serde(serialize_with = "portable")]
        server_default: Option<Json>,
        send_empty_value: bool,
        nullable: bool,
        allow_empty_object: bool,
        is_set: bool,
        min_size: Option<u64>,
        max_size: Option<u64>,
        validation: Option<Validation>,
        item_validation: Option<Validation>,
        #[serde(serialize_with = "portable")]
        sample: Option<Json>,
        deprecation_message: Option<&'static str>,
        custom_expand: Option<&'static str>,
        custom_flatten: Option<&'static str>,
        enum_values: Vec<String>,
        key_name: Option<String>,
        item_type: Option<Box<Field>>,
        value_type: Option<Box<Field>>,
        properties: Option<Vec<Field>>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum FieldType {
    String,
    Integer,
    Double,
    Boolean,
    Enum,
    Json,
    Array,
    NestedObject,
    Map,
    KeyValuePairs,
    KeyValueLabels,
    KeyValueAnnotations,
    Fingerprint,
}

sparse! {
    struct Validation {
        regex: Option<String>,
        #[serde(serialize_with = "portable")]
        min: Option<Json>,
        #[serde(serialize_with = "portable")]
        max: Option<Json>,
        min_length: Option<u64>,
        max_length: Option<u64>,
    }
}

impl Field {
    /// A value that the user gives and that only URLs use.
    pub fn parameter(name: &str, kind: FieldType, description: String) -> Self {
        Field {
            name: name.to_owned(),
            kind: Some(kind),
            description,
            url_param_only: true,
            required: true,
            immutable: true,
            ..Field::default()
        }
    }

    pub fn json_name(&self) -> &str {
        self.api_name.as_deref().unwrap_or(&self.name)
    }

    /// Changes what Terraform calls the field, but not what the API calls it.
    pub fn rename(&mut self, name: String) {
        let json_name = self.json_name().to_owned();
        self.api_name = (json_name != name).then_some(json_name);
        self.name = name;
    }

    /// The fields of an object, or of each object in a list or a map.
    pub fn children(&self) -> &[Field] {
        let element = self.item_type.as_deref().or(self.value_type.as_deref());
        element
            .unwrap_or(self)
            .properties
            .as_deref()
            .unwrap_or_default()
    }

    pub fn children_mut(&mut self) -> &mut [Field] {
        match self.item_type.as_mut().or(self.value_type.as_mut()) {
            Some(element) => element.children_mut(),
            None => self.properties.as_deref_mut().unwrap_or_default(),
        }
    }

    /// Makes a value sensitive, or else every value in a block.
    pub fn hide(&mut self) {
        self.sensitive = self.properties.is_none() && self.children().is_empty();
        self.children_mut().iter_mut().for_each(Field::hide);
    }

    pub fn is(&self, kind: FieldType) -> bool {
        self.kind == Some(kind)
    }

    /// Makes this a field that the user must give once and for all, because URLs hold it.
    pub fn pin(&mut self) {
        self.required = true;
        self.immutable = true;
        self.output = false;
        self.update_only = false;
        self.nullable = false;
        self.default_from_api = false;
        self.default_value = None;
        self.server_default = None;
    }

    /// Makes this scalar a field that only the server sets.
    pub fn make_output(&mut self) {
        *self = Field {
            name: std::mem::take(&mut self.name),
            api_name: self.api_name.take(),
            description: std::mem::take(&mut self.description),
            enum_values: std::mem::take(&mut self.enum_values),
            kind: self.kind,
            format: self.format,
            sensitive: self.sensitive,
            output: true,
            ..Field::default()
        };
    }
}
