//! A set of paired operations as a resource.

use indexmap::IndexSet;

use super::bodies::Bodies;
use super::envelope::is_list;
use super::operation::Body;
use super::paging;
use super::pairing::{Pairing, Route};
use super::variables::Variables;
use crate::definition::{CustomCode, Field, FieldType, Flag, List, Resource};
use crate::import::document::Dialect;
use crate::import::earlier;
use crate::import::fields::{self, tidy};
use crate::import::found::Found;
use crate::import::names;
use crate::import::records::{given, hook, text, texts, verb, verb_unless};
use crate::import::scope::Scope;
use crate::model::Typing;
use crate::model::template::{placeholder, placeholders};

pub(super) struct Defined {
    pub found: Found,
    pub risk: Option<Risk>,
}

/// How a resource could lose objects.
pub(super) struct Risk {
    pub reason: String,
    /// The key of the override that ends the risk.
    pub remedy: &'static str,
}

/// The resource, or why these operations cannot be one.
pub(super) fn define(
    pairing: &Pairing,
    name: &str,
    typing: Typing,
    earlier: &earlier::Resource,
) -> Result<Defined, String> {
    if typing == Typing::Exact {
        let defined = define_with(pairing, name, typing, earlier, true)?;
        let Resource {
            parameters,
            properties,
            ..
        } = &defined.found.definition;
        let id =
            (parameters.iter().chain(properties)).find(|own| names::snake_case(&own.name) == "id");
        if id.is_none_or(can_be_terraforms_id) {
            return Ok(defined);
        }
    }
    define_with(pairing, name, typing, earlier, false)
}

/// Terraform's `id` is text that every object has, and that progress lines show.
fn can_be_terraforms_id(field: &Field) -> bool {
    (field.is(FieldType::String) || field.is(FieldType::Integer))
        && !field.sensitive.is_true()
        && [field.output, field.required, field.default_from_api]
            .iter()
            .any(|flag| flag.is_true())
}

/// With `frees_id`, a field may keep the name `id`.
fn define_with(
    pairing: &Pairing,
    name: &str,
    typing: Typing,
    earlier: &earlier::Resource,
    frees_id: bool,
) -> Result<Defined, String> {
    let bodies = Bodies::of(pairing)?;
    let pairing = &Pairing {
        update: pairing.update.filter(|_| bodies.views.update.is_some()),
        ..*pairing
    };
    let Pairing {
        create,
        read,
        update,
        delete,
        ..
    } = *pairing;
    let fields::Merged {
        fields: properties,
        mut notes,
    } = fields::merge(
        name,
        &bodies.views,
        Dialect::OpenApi,
        typing,
        &earlier.block,
    );
    let scope = Scope::resource(name, &properties, earlier, frees_id);
    let mut variables = Variables::bind(pairing, scope, properties)?;
    let paging = pairing.is_listed().then(|| paging::of(&read, &bodies));
    let unfollowed = (paging.as_ref().and_then(|paging| paging.as_ref().err())).map(|sign| Risk {
        reason: format!(
            "an object has no read of its own, and could be missed in its list, which pages in an unknown way ({sign})"
        ),
        remedy: "list.paging",
    });
    let paging = paging.and_then(Result::ok).flatten();

    let create_url = variables.url(create, None)?;
    let read_url = variables.url(read, paging.as_ref().and_then(paging::start))?;
    let update_url = update
        .map(|update| variables.url(update, None))
        .transpose()?;
    let delete_url = delete
        .map(|delete| variables.url(delete, None))
        .transpose()?;
    check_id(
        pairing,
        &bodies,
        &variables,
        &read_url,
        delete_url.as_deref(),
    )?;
    let is_updatable = variables.are_updatable();
    if let (Some(update), Some(url), Some(body)) = (update, &update_url, &bodies.views.update)
        && is_updatable
        && !variables.address_update(update, url, body)
    {
        let without_update = Pairing {
            update: None,
            ..*pairing
        };
        let mut defined = define(&without_update, name, typing, earlier)?;
        defined.found.notes.push(format!(
            "each change replaces it, as `{}` has no place for the id",
            update.label
        ));
        return Ok(defined);
    }
    let object_url = pairing.object.path.url(&variables.of_object);
    let base_url = create.path.url(&variables.of_create);
    let id_format = id_format(&object_url, &base_url, &variables);
    let identity = Vec::from_iter(
        variables
            .id()
            .filter(|_| pairing.is_listed())
            .map(|id| id.name.clone()),
    );
    let (self_link, list) = if pairing.is_listed() {
        (
            (delete_url.clone().filter(|_| variables.query_id.is_some())).unwrap_or(object_url),
            Some(Box::new(List {
                url: text(read_url),
                items: bodies.items.and_then(given),
                paging,
                ..List::default()
            })),
        )
    } else {
        (read_url, None)
    };

    let custom_code = CustomCode {
        update_encoder: hook(variables.update_encoder()),
        ..CustomCode::default()
    };
    let (parameters, properties) = variables.into_fields(&mut notes);
    if delete.is_none() {
        notes.push("destroying it only forgets it, as no operation deletes it".to_owned());
    }
    let headers = pairing
        .operations()
        .flat_map(|operation| operation.parameters("header"))
        .filter(|header| header.required);
    for header in headers.map(|header| header.name).collect::<IndexSet<_>>() {
        notes.push(format!(
            "it requires the header `{header}`, which the provider's `headers` setting must give"
        ));
    }
    let update = update.filter(|_| is_updatable);
    let description = [&bodies.views.read, &bodies.views.create]
        .into_iter()
        .flatten()
        .find_map(|shape| shape.description);
    let definition = Resource {
        name: name.to_owned().into(),
        description: description
            .map_or_else(|| format!("Manages one {}.", names::in_words(name)), tidy),
        create_url: given(&create_url)
            .filter(|_| create_url != base_url || create.method != "POST"),
        create_verb: verb_unless(Some(create.method), "POST")?,
        read_verb: verb_unless(Some(read.method), "GET")?,
        update_url: (update_url.filter(|url| is_updatable && *url != self_link)).and_then(given),
        update_verb: verb(update.map(|update| update.method))?,
        update_content_type: update.and_then(content_type).and_then(given),
        delete_url: delete_url.filter(|url| *url != self_link).and_then(given),
        delete_verb: verb_unless(delete.map(|delete| delete.method), "DELETE")?,
        exclude_delete: Flag::when(delete.is_none()),
        immutable: Flag::when(update.is_none()),
        import_format: texts([id_format.clone()]),
        id_format: text(id_format).filter(|_| typing == Typing::Sdk),
        request_wrapper: bodies.request_wrapper.and_then(given),
        response_wrapper: bodies.response_wrapper.and_then(given),
        null_when_gone: Flag::when(bodies.may_read_null),
        not_found_body: read.not_found_body().and_then(given),
        base_url: text(base_url),
        self_link: text(self_link),
        identity,
        list,
        custom_code,
        parameters,
        properties,
        ..Resource::default()
    };
    let found = Found {
        definition,
        operations: pairing
            .operations()
            .map(|operation| operation.label.clone())
            .collect(),
        notes,
    };
    let risk = unfollowed.or_else(|| sweeping_delete(pairing, &bodies));
    Ok(Defined { found, risk })
}

/// A create, a read and a delete on one path may be those of a whole collection, and not of one object.
fn sweeping_delete(pairing: &Pairing, bodies: &Bodies) -> Option<Risk> {
    let (create, read) = (bodies.views.create.as_ref()?, bodies.views.read.as_ref()?);
    let is_collection = !pairing.is_listed()
        && !pairing.delete?.path.is_item()
        && is_list(read.clone(), &pairing.noun())
        && (create.properties.keys()).all(|key| !read.properties.contains_key(key));
    is_collection.then(|| Risk {
        reason: "its read gives a list and its delete takes no id, so a destroy could empty the collection".to_owned(),
        remedy: "exclude_delete",
    })
}

/// Refuses a resource that could not learn its object's id, or whose requests would not hold it.
fn check_id(
    pairing: &Pairing,
    bodies: &Bodies,
    variables: &Variables,
    read_url: &str,
    delete_url: Option<&str>,
) -> Result<(), String> {
    let Some(id) = variables.id() else {
        return Ok(());
    };
    let is_in_reply = (bodies.created.as_ref())
        .is_some_and(|created| created.properties.contains_key(id.json_name()));
    if !id.required.is_true() && !is_in_reply && !pairing.create.replies_with_header("Location") {
        return Err(format!(
            "the server chooses `{}`, and the reply to a create does not hold it",
            id.json_name()
        ));
    }
    if pairing.is_listed() && (id.url_param_only.is_true() || id.input_only.is_true()) {
        return Err(
            "an object has no read of its own, and the items of its list do not hold its id"
                .to_owned(),
        );
    }
    let lacks_id = |url: &str| {
        (variables.query_id.as_ref()).is_some_and(|name| placeholders(url).all(|own| own != name))
    };
    if delete_url.is_some_and(lacks_id) || !pairing.is_listed() && lacks_id(read_url) {
        return Err(format!(
            "its read and its delete do not both take `{}` in their URLs",
            id.json_name()
        ));
    }
    Ok(())
}

/// An id holds all that a read needs, and the parents that only a create names: no read gives those back.
fn id_format(object_url: &str, collection_url: &str, variables: &Variables) -> String {
    let hides_parents = variables
        .of_create
        .iter()
        .any(|name| !variables.of_object.contains(name));
    let mut format = if hides_parents {
        collection_url
    } else {
        object_url
    }
    .trim_end_matches('/')
    .trim_end_matches(".json")
    .to_owned();
    for name in variables.of_object.iter().chain(&variables.of_read_query()) {
        if placeholders(&format).all(|own| own != name) {
            format = format!("{format}/{}", placeholder(name));
        }
    }
    format
}

fn content_type(update: Route) -> Option<String> {
    match update.body() {
        Body::Json { media_type, .. }
            if media_type.contains("+json") && !media_type.contains('*') =>
        {
            Some(media_type.to_owned())
        }
        _ => None,
    }
}
