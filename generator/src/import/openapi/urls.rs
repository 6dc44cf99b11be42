//! The URLs of a resource's operations, and the keys of its definition that hold them.

use super::bodies::Bodies;
use super::pairing::{Layout, Pairing, takes_ids};
use super::variables::Variables;
use super::{lookups, paging};
use crate::definition::{Flag, List, Resource};
use crate::import::records::{given, text, texts};
use crate::model::Typing;
use crate::model::template::{placeholder, placeholders};

pub(super) struct Urls {
    create: String,
    read: String,
    /// Absent too where the update has nothing to change.
    update: Option<String>,
    delete: Option<String>,
    list: Option<List>,
    /// What shows that the list in which the object is found pages in an unknown way.
    pub unknown_paging: Option<String>,
}

impl Urls {
    /// `None` if the update cannot say which object it is for.
    pub fn of<'o, 'd>(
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
    pub fn definition(&self, pairing: &Pairing, variables: &Variables, typing: Typing) -> Resource {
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
            upsert: Flag::when(pairing.layout == Layout::Upsert || pairing.is_keyed_upsert()),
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
