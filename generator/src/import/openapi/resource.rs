//! A set of paired operations as a definition.

use super::bodies::{Bodies, Created};
use super::draft::{self, Defined, Risk};
use super::envelope::is_list;
use super::lookups::{self, Collection};
use super::pairing::{Layout, Pairing, takes_ids};
use super::parts::{self, Part};
use super::variables::Variables;
use super::{links, paging, progress, requests, traits, writes};
use crate::definition::{Action, Field, FieldType, Flag, List, Resource};
use crate::import::document::Dialect;
use crate::import::earlier;
use crate::import::fields::{self, Views, tidy};
use crate::import::found::{Found, for_fields, quoted};
use crate::import::names;
use crate::import::records::{given, text, texts};
use crate::import::scope::Scope;
use crate::model::Typing;
use crate::model::template::{placeholder, placeholders};

/// The definition, or why these operations cannot be one.
pub(super) fn define(
    pairing: &Pairing,
    name: &str,
    typing: Typing,
    earlier: &earlier::Resource,
) -> Result<Defined, String> {
    if pairing.layout == Layout::Link {
        return links::define(pairing, name, typing, earlier);
    }
    if typing == Typing::Exact {
        let defined = define_with(pairing, name, typing, earlier, true)?;
        let definition = &defined.found.definition;
        let id = (definition.top_fields()).find(|own| names::snake_case(&own.name) == "id");
        let ends_url =
            |url: &str| placeholders(url).last() == Some("id") && pairing.object.path.is_item();
        let is_own = |id: &Field| {
            !id.url_param_only.is_true()
                || definition.import_format.iter().any(|own| ends_url(own))
                || !pairing
                    .object
                    .path
                    .placeholders()
                    .iter()
                    .any(|own| own.name == "id")
        };
        if id.is_none_or(|id| can_be_terraforms_id(id) && is_own(id)) {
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
        update: pairing.update.filter(|_| bodies.update.is_some()),
        ..*pairing
    };
    let mut views = bodies.views(pairing);
    let mut parts = parts::find(pairing, &bodies, &mut views);
    parts.retain(|part| requests::fits(pairing, part.route));
    let mut merged = fields::merge(name, &views, Dialect::OpenApi, typing, &earlier.block);
    traits::mark(&mut merged.fields, pairing, &bodies, name, typing);
    let scope = Scope::resource(name, &merged.fields, earlier, frees_id);
    let mut variables = Variables::bind(pairing, scope, merged.fields)?;
    bind_parts(&mut parts, &mut variables)?;

    let Some(urls) = Urls::of(pairing, &bodies, &mut variables)? else {
        let without_update = Pairing {
            update: None,
            ..*pairing
        };
        let mut defined = define(&without_update, name, typing, earlier)?;
        defined.found.notes.extend(pairing.update.map(|update| {
            format!(
                "each change replaces it, as `{}` has no place for the id",
                update.label
            )
        }));
        return Ok(defined);
    };
    let collection = Collection::find(pairing, &bodies, &variables);
    let mut definition = urls.definition(pairing, &variables, typing);
    definition.name = name.to_owned().into();
    definition.description = description(&views);
    definition.null_when_gone = Flag::when(bodies.may_read_null);
    let job_read = add_progress(&mut definition, pairing, &bodies, &parts, &variables);

    let (id, alias) = (variables.id_name().cloned(), variables.id_in_update.clone());
    let guessed = std::mem::take(&mut variables.guessed);
    (definition.parameters, definition.properties) = variables.into_fields(&mut merged.notes);
    let more = Vec::from_iter(parts.iter().map(|part| part.route));
    let operations =
        (pairing.routes().chain(more.iter().copied()).chain(job_read)).map(|own| own.label.clone());
    let mut found = Found::new(definition, operations.collect(), merged.notes);
    writes::describe(
        &mut found,
        pairing,
        &bodies,
        &parts,
        id.as_deref(),
        alias.as_deref(),
    )?;
    lookups::add(
        &mut found,
        pairing,
        collection.as_ref(),
        id.as_deref(),
        typing,
    )?;
    explain(&mut found, pairing, &bodies, &parts, &guessed);

    let risk = (urls.unknown_paging.as_deref().map(Risk::of_paging))
        .or_else(|| sweeping_delete(pairing, &bodies));
    let more = Vec::from_iter(more.into_iter().chain(collection.map(|own| own.route)));
    let updated = bodies
        .update
        .iter()
        .flat_map(|own| own.fields.properties.keys());
    Ok(Defined {
        updated: updated.map(|key| (*key).to_owned()).collect(),
        ..draft::finish(found, pairing, &more, risk)?
    })
}

fn description(views: &Views) -> String {
    let mut shapes = [&views.read, &views.create].into_iter().flatten();
    shapes
        .find_map(|shape| shape.description)
        .map(tidy)
        .unwrap_or_default()
}

/// Gives the fields of each part its URL. A part whose fields all turned out to be in the address is dropped.
fn bind_parts<'o, 'd>(
    parts: &mut Vec<Part<'o, 'd>>,
    variables: &mut Variables<'_, 'o, 'd>,
) -> Result<(), String> {
    for part in parts.iter_mut() {
        let url = variables.url(part.route, None)?;
        part.keys.retain(|key| {
            let field = variables.free_mut(key).filter(|own| !own.output.is_true());
            field
                .map(|field| traits::update_at(field, &url, part.route.method))
                .is_some()
        });
    }
    parts.retain(|part| !part.keys.is_empty());
    Ok(())
}

/// The URLs of a resource's operations.
struct Urls {
    create: String,
    read: String,
    /// Absent too where the update has nothing to change.
    update: Option<String>,
    delete: Option<String>,
    list: Option<List>,
    /// What shows that the list in which the object is found pages in an unknown way.
    unknown_paging: Option<String>,
}

impl Urls {
    /// `None` if the update cannot say which object it is for.
    fn of<'o, 'd>(
        pairing: &Pairing<'o, 'd>,
        bodies: &Bodies,
        variables: &mut Variables<'_, 'o, 'd>,
    ) -> Result<Option<Self>, String> {
        let Pairing {
            create,
            read,
            update,
            delete,
            ..
        } = *pairing;
        let paging = pairing
            .is_listed()
            .then(|| paging::of(&read, &bodies.items, &bodies.read.fields));
        let unknown_paging = paging.as_ref().and_then(|paging| paging.clone().err());
        let paging = paging.and_then(Result::ok).flatten();
        let id_key = delete.and_then(|delete| {
            pairing
                .id_in_body(delete)
                .or(takes_ids(delete).then_some("id"))
        });
        if let Some(key) = id_key.filter(|_| pairing.is_listed()) {
            variables.bind_body_id(key);
        }
        let is_read_only = pairing.layout == Layout::ReadOnly;
        if is_read_only && pairing.is_listed() && lookups::is_searched(pairing, &bodies.read.fields)
        {
            variables.bind_listed_id(&lookups::key_names(&pairing.noun()));
        }

        let mut urls = Self {
            create: match is_read_only {
                true => create.path.url(&variables.of_create),
                false => variables.url(create, None)?,
            },
            read: match is_read_only && pairing.is_listed() && variables.id().is_none() {
                true => read.path.url(&variables.of_create),
                false => variables.url(read, paging.as_ref().and_then(paging::start))?,
            },
            update: update
                .map(|update| variables.url(update, None))
                .transpose()?,
            delete: delete
                .map(|delete| variables.url(delete, None))
                .transpose()?,
            list: None,
            unknown_paging,
        };
        urls.check_id(pairing, variables, id_key.is_some())?;
        urls.update.take_if(|_| !variables.are_updatable());
        if let (Some(update), Some(url), Some(body)) = (update, &urls.update, &bodies.update)
            && !variables.address_update(update, url, &body.fields)
        {
            return Ok(None);
        }
        if pairing.layout == Layout::Singleton && urls.update.is_none() {
            return Err("it has nothing to set".to_owned());
        }
        urls.list =
            (pairing.is_listed() && (!is_read_only || variables.id().is_some())).then(|| List {
                url: text(&urls.read),
                items: text(&bodies.items),
                paging,
                ..List::default()
            });
        Ok(Some(urls))
    }

    /// Refuses a resource whose requests would not hold its id.
    fn check_id(
        &self,
        pairing: &Pairing,
        variables: &Variables,
        deletes_by_body: bool,
    ) -> Result<(), String> {
        let Some(id) = variables
            .id()
            .filter(|_| pairing.layout != Layout::ReadOnly)
        else {
            return Ok(());
        };
        if pairing.is_listed() && (id.url_param_only.is_true() || id.input_only.is_true()) {
            return Err(
                "an object has no read of its own, and the items of its list do not hold its id"
                    .to_owned(),
            );
        }
        let lacks_id = |url: &str| {
            (variables.query_id.as_ref())
                .is_some_and(|name| placeholders(url).all(|own| own != name))
        };
        if (self.delete.as_deref().is_some_and(lacks_id) && !deletes_by_body)
            || (!pairing.is_listed() && lacks_id(&self.read))
        {
            return Err(format!(
                "its read and its delete do not both take `{}` in their URLs",
                id.json_name()
            ));
        }
        Ok(())
    }

    /// A definition with these URLs and no fields.
    fn definition(&self, pairing: &Pairing, variables: &Variables, typing: Typing) -> Resource {
        let is_read_only = pairing.layout == Layout::ReadOnly;
        let object_url = pairing.object.path.url(&variables.of_object);
        let base_url = pairing.create.path.url(&variables.of_create);
        let id_format = id_format(&object_url, &base_url, variables);
        let self_link = match (&self.list, &variables.query_id) {
            (None, _) => self.read.clone(),
            (Some(_), None) => object_url,
            (Some(_), Some(id)) => (self
                .delete
                .clone()
                .filter(|url| placeholders(url).any(|own| own == id)))
            .unwrap_or_else(|| id_format.clone()),
        };
        let other = |url: &Option<String>| {
            url.as_ref()
                .filter(|url| **url != self_link)
                .and_then(given)
        };
        let identity = variables
            .id()
            .filter(|_| self.list.is_some())
            .map(|id| id.name.clone());
        Resource {
            data_source_only: Flag::when(is_read_only),
            create_url: given(&self.create).filter(|_| {
                !is_read_only && (self.create != base_url || pairing.create.method != "POST")
            }),
            upsert: Flag::when(pairing.layout == Layout::Upsert),
            singleton: Flag::when(pairing.layout == Layout::Singleton),
            update_url: other(&self.update),
            delete_url: other(&self.delete),
            exclude_delete: Flag::when(!is_read_only && self.delete.is_none()),
            immutable: Flag::when(!is_read_only && self.update.is_none()),
            import_format: texts([id_format.clone()]),
            id_format: text(id_format).filter(|_| typing == Typing::Sdk),
            base_url: text(base_url),
            self_link: text(self_link),
            identity: Vec::from_iter(identity),
            list: self.list.clone().map(Box::new),
            ..Resource::default()
        }
    }
}

/// Adds what is awaited and what counts as gone, and gives the read of jobs if that is used.
fn add_progress<'o, 'd>(
    definition: &mut Resource,
    pairing: &Pairing<'o, 'd>,
    bodies: &Bodies<'d>,
    parts: &[Part<'o, 'd>],
    variables: &Variables,
) -> Option<super::paths::Route<'o, 'd>> {
    let object = &bodies.read.fields;
    let is_written = |key: &str| {
        let mut taken = [&bodies.create].into_iter().chain(&bodies.update);
        taken.any(|own| own.fields.properties.contains_key(key))
    };
    if pairing.layout == Layout::ReadOnly {
        return None;
    }
    definition.gone_when = progress::gone_when(object, &is_written);
    definition.ready = progress::ready(object, &is_written, pairing.create.may_accept());
    let updates = pairing
        .update
        .into_iter()
        .chain(parts.iter().map(|part| part.route));
    let writes = [(Action::Create, pairing.create)]
        .into_iter()
        .chain(updates.map(|update| (Action::Update, update)))
        .chain(pairing.delete.map(|delete| (Action::Delete, delete)));
    let jobs = progress::jobs(pairing, &Vec::from_iter(writes), object)?;
    let read = jobs.read;
    definition.job = Some(Box::new(draft::job(jobs, variables)));
    read
}

/// Tells the user what was inferred.
fn explain(
    found: &mut Found,
    pairing: &Pairing,
    bodies: &Bodies,
    parts: &[Part],
    guessed: &[(String, String)],
) {
    let definition = &found.definition;
    let mut guesses = Vec::new();
    let name_of = |key: &str| {
        definition
            .field_for(key)
            .map_or(key, |field| field.name.as_str())
            .to_owned()
    };
    let self_link = definition.self_link.as_ref().map_or("", |url| url.as_str());
    for (placeholder, property) in guessed {
        guesses.push((
            format!("`{{{placeholder}}}` is taken to be the property `{property}`"),
            format!("self_link: '{self_link}'"),
        ));
    }
    match (pairing.layout, pairing.update) {
        (Layout::Upsert, Some(update))
            if update.is(pairing.create)
                && update.method == "POST"
                && !definition.immutable.is_true() =>
        {
            guesses.push((
                "its create also updates it".to_owned(),
                "immutable: true, remove: [update_verb]".to_owned(),
            ));
        }
        (Layout::Singleton, _) => {
            let text =
                "it is always there, so a create changes what is configured and leaves the rest";
            guesses.push((
                text.to_owned(),
                "remove: [singleton], upsert: true".to_owned(),
            ));
        }
        _ => {}
    }
    if !bodies.is_read_described {
        let text = "the document does not say what a read gives, so it is taken to give what is written, apart from secrets";
        guesses.push((text.to_owned(), for_fields(["FIELD"], "input_only: true")));
    }
    if let Some(key) = definition
        .response_wrapper
        .as_ref()
        .or(definition.request_wrapper.as_ref())
    {
        let keys = [
            ("request_wrapper", &definition.request_wrapper),
            ("response_wrapper", &definition.response_wrapper),
        ];
        let keys = Vec::from_iter(
            keys.iter()
                .filter(|(_, own)| own.is_some())
                .map(|(key, _)| *key),
        );
        guesses.push((
            format!("`{key}` only wraps the object"),
            format!("remove: [{}]", keys.join(", ")),
        ));
    }
    for part in parts {
        let fields = Vec::from_iter(part.keys.iter().map(|key| name_of(key)));
        let fields = || fields.iter().map(String::as_str);
        let constants = String::from_iter(
            part.constants
                .iter()
                .map(|(key, value)| format!(", with `{key}: {value}`")),
        );
        let text = format!(
            "`{}` updates {}{constants}",
            part.route.label,
            quoted(fields())
        );
        guesses.push((
            text,
            for_fields(
                fields(),
                "immutable: true, remove: [update_url, update_verb]",
            ),
        ));
    }
    if let Some(ready) = &definition.ready {
        let pending = quoted(ready.pending.iter().map(|own| own.as_str()));
        guesses.push((
            format!("a write waits while `{}` is {pending}", ready.path),
            "remove: [ready]".to_owned(),
        ));
    }
    if !definition.gone_when.is_empty() {
        let paths = quoted(definition.gone_when.iter().map(|own| own.path.as_str()));
        guesses.push((
            format!("{paths} shows that an object was deleted"),
            "remove: [gone_when]".to_owned(),
        ));
    }
    guesses.extend(
        (definition.list.as_ref()).map(|list| lookups::about_pages(list.paging.as_ref(), "list")),
    );
    if matches!(bodies.created, Created::Id) && definition.create_reply.is_some() {
        guesses.push((
            "the reply to a create is the new object's id".to_owned(),
            "remove: [create_reply]".to_owned(),
        ));
    }
    if definition.exclude_delete.is_true() {
        (found.notes).push("destroying it only forgets it, as no operation deletes it".to_owned());
    }
    guesses
        .into_iter()
        .for_each(|(text, keys)| found.guess(text, keys));
}

/// A create, a read and a delete on one path may be those of a whole collection, and not of one object.
fn sweeping_delete(pairing: &Pairing, bodies: &Bodies) -> Option<Risk> {
    let (create, read) = (&bodies.create.fields, &bodies.read.fields);
    let is_collection = !pairing.is_listed()
        && !pairing.delete?.path.is_item()
        && !pairing.object.path.is_item()
        && is_list(read.clone(), &pairing.noun())
        && (create.properties.keys()).all(|key| !read.properties.contains_key(key));
    is_collection.then(|| Risk {
        reason: "its read gives a list and its delete takes no id, so a destroy could empty the collection".to_owned(),
        remedy: "exclude_delete",
    })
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
