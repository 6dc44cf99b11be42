//! A field of a resource, at any depth.

use indexmap::IndexMap;
use serde_json::{Number, Value as Json};

use super::declare::{choice, record};
use super::values::{AnyValue, Flag, Hooks, Text, Texts};
use super::words::{Verb, Version};
use crate::diagnostic::Spanned;

record! {
    /// Two fields with equal `shape` and `arguments` have equal children: loading clears `shape`
    /// wherever a use or an override changed them.
    Field("field", unknown: Error) {
        /// The name, usually in camel case. In snake case it is the Terraform name.
        /// Only an `item_type` or a `value_type` may have none.
        name: Spanned<String>,
        /// The name in JSON, where it differs from `name`. In a typed Kubernetes kind, a `Json` field
        /// named `*` holds all the fields that its object does not declare.
        api_name: Text,
        /// `String` by default.
        r#type: Option<Spanned<FieldType>>,
        /// `int64` marks an `Integer` that the API writes as a string. For Kubernetes, `int_or_string` marks
        /// text that is sent as a number if it is a whole one, and `quantity` such text that is an amount, as `500m`.
        format: Option<Spanned<Format>>,
        /// What the field is, in Markdown.
        description: String,
        /// The most stable API version that has the field.
        min_version: Option<Spanned<Version>>,
        /// The only API version that has the field.
        exact_version: Option<Spanned<Version>>,
        /// Leave the field out of the provider.
        exclude: Flag,
        /// The field goes into URLs, and never into a body.
        url_param_only: Flag,
        /// The field lives in state only.
        client_side: Flag,
        /// The configuration must set it.
        required: Flag,
        /// Only the API sets it.
        output: Flag,
        /// With exact typing: no update changes this output, so it stays known in a plan.
        stable: Flag,
        /// The reply to a create gives this output, which is in no list or map. It keeps its value where a read lacks or masks it.
        shown_once: Flag,
        /// A change replaces the object.
        immutable: Flag,
        /// With exact typing: a change from one value to another replaces the object. To add or remove the field does not.
        immutable_once_set: Flag,
        /// No update carries this `immutable` top-level field. Otherwise one that is no `PATCH` does.
        create_only: Flag,
        /// A create does not accept this top-level field, so an update that follows it sets the field.
        update_only: Flag,
        /// The update carries this top-level field in its body although it is `output` or `immutable`,
        /// as an API may need the id there.
        sent_in_update: Flag,
        /// The API accepts it and never returns it.
        input_only: Flag,
        /// Keep the value in state, whatever a read returns.
        ignore_read: Flag,
        /// Never send the field.
        ignore_write: Flag,
        /// Terraform hides the value in its output, and the provider keeps it out of its messages.
        sensitive: Flag,
        /// Add the twins `_wo` and `_wo_version`, which keep the value out of plans and state.
        write_only: Flag,
        /// The field itself is write-only, with no twins.
        write_only_legacy: Flag,
        /// When the configuration sets no value, accept whichever the API returns.
        default_from_api: Flag,
        /// The value when the configuration sets none. With exact typing it may be a list, a map or an object, as JSON has it.
        default_value: AnyValue,
        /// What the API fills in when the field is unset: a value, or `true` on a field that is no
        /// boolean for any value. It is for the mock, and with exact typing a patch resets the field to it.
        /// A typed Kubernetes kind plans it, and leaves the field to the server and to other writers.
        server_default: AnyValue,
        /// Send `false`, zero and empty values, which are otherwise left out. Exact typing always
        /// sends those, and with this key it sends null for a `nullable` field that is unset.
        send_empty_value: Flag,
        /// An update clears the field with null, and not with its zero value.
        nullable: Flag,
        /// An object with nothing set differs from an absent one.
        allow_empty_object: Flag,
        /// Lift an object's fields into its parent in Terraform. They stay nested in JSON.
        flatten_object: Flag,
        /// With exact typing: of the fields in an object that have this key, exactly one must be set.
        /// With `fields`, it is an object whose fields lie in the enclosing JSON object. With `key`,
        /// it is a JSON field like any other.
        variant: Option<Spanned<Variant>>,
        /// For `variant: fields`: the JSON field that names the variant, with its value there.
        tag: IndexMap<String, Json>,
        /// A change is sent to this URL, in a request of its own.
        update_url: Text,
        /// The verb of that request. By default the resource's.
        update_verb: Option<Spanned<Verb>>,
        /// The envelope of that request's body, in place of `request_wrapper`.
        update_body: AnyValue,
        /// For each value, the segment after `update_url` of a request with no body that sets it: `{'true': enable, 'false': disable}`.
        update_actions: IndexMap<String, Spanned<String>>,
        /// Splits fields with one `update_url` into several requests, and orders those.
        update_id: Text,
        /// A value that is read just before that request and sent with it.
        fingerprint_name: Text,
        /// What stands for the field in `updateMask`, in place of its name.
        update_mask_fields: Texts,
        /// For `Array`: it is a set in Terraform.
        is_set: Flag,
        /// For an `Array` of objects, with exact typing: the fields that tell its items apart. No two may agree in all.
        list_keys: Texts,
        /// For `Array`: it stays a list, but a change of order alone is no change.
        unordered_list: Flag,
        /// For a set: decides which items are the same, and their order.
        set_hash_func: Hooks,
        /// For `Array`: the fewest items.
        min_size: Option<Spanned<u32>>,
        /// For `Array`: the most items.
        max_size: Option<Spanned<u32>>,
        /// Fields that cannot be set together with this one, as paths such as `block.0.field`.
        conflicts: Texts,
        /// Fields of which at least one must be set.
        at_least_one_of: Texts,
        /// Fields of which exactly one must be set.
        exactly_one_of: Texts,
        /// Fields that must be set when this one is.
        required_with: Texts,
        /// Checks on the value, made at plan time.
        validation: Option<Box<Validation>>,
        /// For `Array`: checks on each item. With exact typing also for `Map`, on each value.
        item_validation: Option<Box<Validation>>,
        /// A valid value, for generated and live tests.
        sample: AnyValue,
        /// The value that a made example or import id shows. For `Array`: that of an item.
        example: AnyValue,
        /// Marks the field as deprecated, and tells users what to do.
        deprecation_message: Text,
        /// Says why the field can no longer be used.
        removed_message: Text,
        /// Decides that two values mean the same.
        diff_suppress_func: Hooks,
        /// Normalizes a value before it is stored.
        state_func: Hooks,
        /// Turns the Terraform value into JSON, in place of the generated expander.
        custom_expand: Hooks,
        /// Turns JSON into the Terraform value, in place of the generated flattener.
        custom_flatten: Hooks,
        /// For `Enum`: the allowed values.
        enum_values: Texts,
        /// For `Enum`: do not list the values in the description.
        exclude_docs_values: Flag,
        /// The name of the resource that it refers to. A live test makes one first.
        resource: Text,
        /// The field of that resource that it holds. By default the one that ends its id.
        imports: Text,
        /// For a `Map` of objects: the attribute of each block that holds its key. With exact typing,
        /// only hooks and older state have it.
        key_name: Text,
        /// For `Map`: the description of that attribute.
        key_description: Text,
        /// For `Map`: turns a key into the one that is sent.
        key_expander: Hooks,
        /// For `Map`: decides that two keys mean the same.
        key_diff_suppress_func: Hooks,
        /// For `Array`: what each item is.
        item_type: Option<Box<Field>>,
        /// For `Map`: what each value is. Without exact typing, it must be an object.
        value_type: Option<Box<Field>>,
        /// For `NestedObject`: its fields.
        properties: Vec<Field>,
        /// For a block: publish it and the blocks in it as attributes, so that `[]` empties it. Terraform still takes block syntax.
        schema_config_mode_attr: Flag,
        /// Take every key that is not given here from this shape of the product.
        shape: Text,
        /// The values of the shape's parameters.
        arguments: IndexMap<String, Json>,
    }
    no_effect {
        custom_tgc_expand custom_tgc_flatten exclude_false_in_cai include_empty_value_in_cai
        is_missing_in_cai parent_name prefix read_query_params tgc_ignore_read
        tgc_ignore_terraform_custom_flatten
    }

}

impl Field {
    /// The fields one dot further down a path: an object's, or those of each item or map value.
    pub fn children(&self) -> &[Field] {
        match self.item_type.as_ref().or(self.value_type.as_ref()) {
            Some(element) => element.children(),
            None => &self.properties,
        }
    }

    pub fn children_mut(&mut self) -> &mut Vec<Field> {
        match self.item_type.as_mut().or(self.value_type.as_mut()) {
            Some(element) => element.children_mut(),
            None => &mut self.properties,
        }
    }

    /// What lies within all of its arrays and maps.
    pub fn core(&self) -> &Field {
        let element = self.item_type.as_ref().or(self.value_type.as_ref());
        element.map_or(self, |own| own.core())
    }

    /// Whether it is a variant whose fields lie in the enclosing JSON object.
    pub fn has_own_fields(&self) -> bool {
        self.variant.is_some_and(|own| own.value == Variant::Fields)
    }

    /// For a field whose children no longer are those of its shape, or of its items' shape.
    pub fn forget_shape(&mut self) {
        self.shape = None;
        self.arguments.clear();
        if let Some(element) = self.item_type.as_mut().or(self.value_type.as_mut()) {
            element.forget_shape();
        }
    }
}

choice! {
    FieldType("type") {
        String = "String",
        Integer = "Integer",
        Double = "Double",
        Boolean = "Boolean",
        Time = "Time",
        Enum = "Enum",
        Json = "Json",
        Fingerprint = "Fingerprint",
        ResourceRef = "ResourceRef",
        NestedObject = "NestedObject",
        Array = "Array",
        Map = "Map",
        KeyValuePairs = "KeyValuePairs",
        KeyValueLabels = "KeyValueLabels",
        KeyValueAnnotations = "KeyValueAnnotations",
    }
}

choice! {
    Variant("variant") {
        Fields = "fields",
        Key = "key",
    }
}

choice! {
    Format("format") {
        Int64 = "int64",
        IntOrString = "int_or_string",
        Quantity = "quantity",
    }
}

record! {
    Validation("validation", unknown: Error) {
        /// A regular expression that must match somewhere in the text.
        regex: Text,
        /// Checks the value.
        function: Hooks,
        /// The smallest number.
        min: Option<Spanned<Number>>,
        /// The largest number.
        max: Option<Spanned<Number>>,
        /// The fewest characters.
        min_length: Option<Spanned<u32>>,
        /// The most characters.
        max_length: Option<Spanned<u32>>,
    }
}
