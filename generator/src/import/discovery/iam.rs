//! The IAM policy of a collection's objects.

use super::collection::Method;
use super::methods::{Methods, Refusal};
use crate::definition::{IamConditionsRequestType, IamPolicy};
use crate::import::records::{given, texts, verb_unless};
use crate::import::template::Template;
use crate::model::template::placeholder;

pub(super) fn iam_methods<'c, 'd>(methods: &Methods<'c, 'd>) -> Option<[&'c Method<'d>; 2]> {
    let on_object = |name: &str| {
        let method = methods.collection.method(&[name])?;
        let owner = Template::parse(method.path.strip_suffix(name)?.strip_suffix([':', '/'])?)?;
        (owner.key() == Template::parse(methods.get.path)?.key()).then_some(method)
    };
    Some([on_object("getIamPolicy")?, on_object("setIamPolicy")?])
}

pub(super) fn iam_policy(
    get: &Method,
    set: &Method,
    self_link: &str,
    attribute: String,
) -> Result<Box<IamPolicy>, Refusal> {
    let conditions = if get
        .request()
        .is_some_and(|body| body.properties.contains_key("options"))
    {
        Some(IamConditionsRequestType::RequestBody)
    } else if get.takes("options.requestedPolicyVersion") {
        Some(IamConditionsRequestType::QueryParamNested)
    } else {
        get.takes("optionsRequestedPolicyVersion")
            .then_some(IamConditionsRequestType::QueryParam)
    };
    let is_custom_method = get.path.ends_with(":getIamPolicy");
    Ok(Box::new(IamPolicy {
        method_name_separator: given(if is_custom_method { ":" } else { "/" }),
        fetch_iam_policy_verb: verb_unless(Some(get.verb), "GET")?,
        set_iam_policy_verb: verb_unless(Some(set.verb), "POST")?,
        // The second form lets the attribute hold a bare id, with the parents in attributes of their own.
        import_format: texts([self_link.to_owned(), placeholder(&attribute)]),
        parent_resource_attribute: given(attribute),
        iam_conditions_request_type: conditions.and_then(given),
        ..IamPolicy::default()
    }))
}
