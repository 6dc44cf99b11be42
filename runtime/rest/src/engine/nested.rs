//! Objects that are items of a list in a parent.

use std::borrow::Cow;

use tfsmith_plugin::{ErrorContext, Result, Value, bail, ensure};

use crate::expand::entry_for;
use crate::primitives::kind_of;
use crate::{ApiError, Context, Json, NestedQuery, Request, to_json};

/// Gives an attribute's value, as it is wanted or as it was.
type Values<C> = for<'a> fn(&'a C, &str) -> &'a Value;

/// What the keys lead to.
pub(super) fn place_of(nested: NestedQuery, parent: &Json) -> &Json {
    nested.keys.iter().fold(parent, |json, key| &json[key])
}

/// The items that the keys lead to. A lone item is a list of one.
pub(super) fn list_in(nested: NestedQuery, parent: &Json) -> Result<&[Json]> {
    match place_of(nested, parent) {
        Json::Null => Ok(&[]),
        Json::Array(items) => Ok(items),
        item if item.is_object() || nested.item.is_some() => Ok(std::slice::from_ref(item)),
        other => bail!(
            "the API sent {} where the list {} belongs",
            kind_of(other),
            nested.keys.join(".")
        ),
    }
}

/// A parent that holds only these items.
fn parent_of(nested: NestedQuery, items: Vec<Json>) -> Json {
    nested
        .keys
        .iter()
        .rfold(items.into(), |json, key| Json::from_iter([(*key, json)]))
}

impl Context<'_> {
    /// This object among the parent's items, not yet decoded.
    pub(super) fn pick_item(&mut self, nested: NestedQuery, parent: &Json) -> Result<Option<Json>> {
        let items = list_in(nested, parent)?;
        let index = self.position(nested, items, Self::get)?;
        index
            .map(|index| self.as_object(nested, &items[index]).map(Cow::into_owned))
            .transpose()
    }

    /// Turns the body of a create into the parent's list with that item added.
    pub(super) fn add_to_parent(&mut self, request: &mut Request) -> Result<()> {
        let Some(nested) = self.patched_list()? else {
            return Ok(());
        };
        let mut items = self.read_items(nested)?;
        ensure!(
            self.position(nested, &items, Self::get)?.is_none(),
            "the object already exists: import it instead"
        );
        let item = request.body.take();
        items.push(if nested.list_of_ids {
            item[self.id_field(nested)?].clone()
        } else {
            item
        });
        send_list(nested, items, request);
        Ok(())
    }

    /// Turns the body of an update into the parent's list with that item replaced.
    pub(super) fn replace_in_parent(&mut self, request: &mut Request) -> Result<()> {
        let Some(nested) = self.patched_list()? else {
            return Ok(());
        };
        let resource = self.resource()?;
        let mut items = self.read_items(nested)?;
        // The update may change the very fields that pick the item.
        let held: Values<Self> = if self.is_new() {
            Self::get
        } else {
            Self::prior
        };
        let index = self
            .position(nested, &items, held)?
            .context("the object is no longer in its parent's list")?;
        if let (Json::Object(item), Json::Object(mut update)) =
            (&mut items[index], request.body.take())
        {
            // Fields that we cannot change stay as they are: other resources may manage them.
            let attributes = resource.schema.attributes;
            for entry in resource.expander {
                if attributes
                    .iter()
                    .any(|attribute| attribute.name == entry.name && attribute.force_new)
                {
                    update.remove(entry.json);
                } else {
                    item.remove(entry.json);
                }
            }
            item.extend(update);
        }
        request.body = parent_of(nested, items);
        Ok(())
    }

    /// Gives a delete the parent's list without this item, and tells whether anything is left to do.
    pub(super) fn remove_from_parent(&mut self, request: &mut Request) -> Result<bool> {
        let Some(nested) = self.patched_list()? else {
            return Ok(true);
        };
        let mut items = match self.read_items(nested) {
            Err(error) if ApiError::is_absence(&error) => return Ok(false),
            outcome => outcome?,
        };
        let Some(index) = self.position(nested, &items, Self::get)? else {
            return Ok(false);
        };
        items.remove(index);
        send_list(nested, items, request);
        Ok(true)
    }

    fn patched_list(&self) -> Result<Option<NestedQuery>> {
        Ok(self
            .resource()?
            .nested
            .filter(|nested| nested.modify_by_patch))
    }

    fn read_items(&mut self, nested: NestedQuery) -> Result<Vec<Json>> {
        let request = self.read_request()?;
        // A list that only seemed empty would be written back without the other items.
        let page = self.read_page(nested, &request)?;
        Ok(list_in(nested, &page.body)?.to_vec())
    }

    /// The JSON field that a bare id stands for.
    fn id_field(&self, nested: NestedQuery) -> Result<&'static str> {
        let name = nested
            .identity
            .first()
            .context("a list of ids needs an identity")?;
        match entry_for(self.resource()?.expander, name) {
            Some(entry) => Ok(entry.json),
            None => Ok(self.flattening(name, &Json::Null)?.0.json),
        }
    }

    fn as_object<'j>(&self, nested: NestedQuery, item: &'j Json) -> Result<Cow<'j, Json>> {
        Ok(match nested.item {
            Some(envelope) => Cow::Owned(self.open_envelope(envelope, item)?),
            None if nested.list_of_ids => {
                Cow::Owned(Json::from_iter([(self.id_field(nested)?, item.clone())]))
            }
            None => Cow::Borrowed(item),
        })
    }

    /// An item as a decoded object, unless it is gone. A long list is searched often, so few are copied.
    fn candidate<'j>(
        &mut self,
        nested: NestedQuery,
        item: &'j Json,
    ) -> Result<Option<Cow<'j, Json>>> {
        let object = self.as_object(nested, item)?;
        Ok(match self.resource()?.hooks.decoder {
            [] => Some(object).filter(|object| !self.is_marked_gone(object)),
            _ => self.decode(object.into_owned())?.map(Cow::Owned),
        })
    }

    fn position(
        &mut self,
        nested: NestedQuery,
        items: &[Json],
        values: Values<Self>,
    ) -> Result<Option<usize>> {
        let expected = nested
            .identity
            .iter()
            .map(|name| self.expected(name, values(self, name)))
            .collect::<Result<Vec<_>>>()?;
        'items: for (index, item) in items.iter().enumerate().filter(|(_, item)| !item.is_null()) {
            let Some(item) = self.candidate(nested, item)? else {
                continue;
            };
            for (name, expected) in nested.identity.iter().zip(&expected) {
                let Some(expected) = expected else { continue };
                let (entry, holder) = self.flattening(name, &item)?;
                let found = self.flatten(name, &holder[entry.json])?;
                let is_same = match self.client.platform.has_exact_definitions() {
                    true => found == *expected,
                    false => has_all_of(&found, expected),
                };
                let are_empty = found.is_empty() && expected.is_empty();
                if !is_same && !are_empty {
                    continue 'items;
                }
            }
            return Ok(Some(index));
        }
        Ok(None)
    }

    /// What an attribute reads as after a trip to the API and back. One that is never read, such
    /// as a part of the parent's URL, tells no items apart.
    fn expected(&self, name: &str, value: &Value) -> Result<Option<Value>> {
        if self.flattening(name, &Json::Null).is_err() {
            return Ok(None);
        }
        let sent = match entry_for(self.resource()?.expander, name) {
            Some(_) => self.expand_value(name, value)?,
            None => to_json(value),
        };
        self.flatten(name, &sent).map(Some)
    }
}

/// Whether two values agree, apart from members of objects that only the server has filled in.
fn has_all_of(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Map(_), Value::Map(members)) => {
            (members.iter()).all(|(key, own)| own.is_null() || has_all_of(found.field(key), own))
        }
        (Value::List(found), Value::List(expected)) if found.len() == expected.len() => {
            (found.iter().zip(expected)).all(|(found, expected)| has_all_of(found, expected))
        }
        _ => found == expected,
    }
}

fn send_list(nested: NestedQuery, items: Vec<Json>, request: &mut Request) {
    request.body = parent_of(nested, items);
    if nested.mask {
        request.mask = vec![nested.keys.join(".")];
    }
}
