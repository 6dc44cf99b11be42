//! The methods and URLs that an API answers to.

use super::{fields, text};
use crate::definition::{self, Action, AsyncType, Verb};
use crate::diagnostic::Spanned;
use crate::ir::api::{FieldUpdate, Policy, Resource, Write};

/// A resource with its requests, and nothing else.
pub(super) fn of(
    product: &definition::Product,
    definition: &definition::Resource,
    declared: &[&definition::Field],
) -> Resource {
    let waiting = definition.r#async.as_ref().or(product.r#async.as_ref());
    let write = |action, verb: Verb, url: String| Write {
        request: format!("{verb} {url}"),
        operation: waiting.is_some_and(|waiting| {
            (waiting.r#type.as_ref()).is_none_or(|ty| ty.value == AsyncType::OpAsync)
                && (waiting.actions.as_ref()).is_none_or(|actions| actions.contains(&action))
        }),
    };
    let item = self_link(definition);
    let collection = text(&definition.base_url).unwrap_or_default();
    let or_item = |url| text(url).unwrap_or_else(|| item.clone());

    let create_verb = verb(&definition.create_verb, Verb::Post);
    let create_url = match text(&definition.create_url) {
        None if create_verb == Verb::Post => collection.clone(),
        _ => or_item(&definition.create_url),
    };
    let read_url = match &definition.list {
        Some(list) => text(&list.url).unwrap_or(collection),
        None => item.clone() + &text(&definition.read_query_params).unwrap_or_default(),
    };
    let update_verb = verb(&definition.update_verb, Verb::Put);

    let mut field_updates: Vec<(Option<String>, FieldUpdate)> = Vec::new();
    for field in declared {
        let Some(url) = text(&field.update_url) else {
            continue;
        };
        let write = write(Action::Update, verb(&field.update_verb, update_verb), url);
        let (id, name) = (text(&field.update_id), fields::json_name(field));
        let mut groups = field_updates.iter_mut();
        match groups.find(|(own, group)| *own == id && group.write == write) {
            Some((_, group)) => group.fields.push(name),
            None => {
                let group = FieldUpdate {
                    write,
                    fields: vec![name],
                    fingerprint: text(&field.fingerprint_name),
                };
                field_updates.push((id, group));
            }
        }
    }

    let delete_verb = verb(&definition.delete_verb, Verb::Delete);
    Resource {
        create: write(Action::Create, create_verb, create_url),
        read: format!("{} {read_url}", verb(&definition.read_verb, Verb::Get)),
        update: (!definition.immutable.is_true())
            .then(|| write(Action::Update, update_verb, or_item(&definition.update_url))),
        field_updates: field_updates.into_iter().map(|(_, group)| group).collect(),
        delete: (!definition.exclude_delete.is_true())
            .then(|| write(Action::Delete, delete_verb, or_item(&definition.delete_url))),
        ..Resource::default()
    }
}

pub(super) fn self_link(definition: &definition::Resource) -> String {
    text(&definition.self_link).unwrap_or_else(|| {
        let collection = text(&definition.base_url).unwrap_or_default();
        let mut declared = definition.parameters.iter().chain(&definition.properties);
        // With no such field the placeholder is empty, and the collection is the object.
        if declared.any(|field| *field.name == "name" || field.flatten_object.is_true()) {
            format!("{collection}/{{{{name}}}}")
        } else {
            collection
        }
    })
}

pub(super) fn policy(definition: &definition::Resource) -> Option<Policy> {
    let policy = definition.iam_policy.as_ref()?;
    let owner = (text(&policy.self_link).or_else(|| text(&policy.base_url)))
        .unwrap_or_else(|| self_link(definition));
    let owner = owner.split('?').next().unwrap_or_default();
    let separator = text(&policy.method_name_separator).unwrap_or("/".into());
    let endpoint = |verb: Verb, method, usual: &str| {
        let method = text(method).unwrap_or(usual.into());
        format!("{verb} {owner}{separator}{method}")
    };
    let get = verb(&policy.fetch_iam_policy_verb, Verb::Get);
    let set = verb(&policy.set_iam_policy_verb, Verb::Post);
    Some(Policy {
        get: endpoint(get, &policy.fetch_iam_policy_method, "getIamPolicy"),
        set: endpoint(set, &policy.set_iam_policy_method, "setIamPolicy"),
        wrapper: (policy.wrapped_policy_obj.get() != Some(false)).then(|| "policy".to_owned()),
    })
}

fn verb(given: &Option<Spanned<Verb>>, usual: Verb) -> Verb {
    given.as_ref().map_or(usual, |verb| verb.value)
}
