//! API JSON to Terraform values.

use std::collections::{BTreeMap, HashMap};
use std::iter::repeat;

use tfsmith_plugin::{ErrorContext, Presence, Result, Type, Value, bail};

use crate::attributes::Attributes;
use crate::convert::FlattenKind;
use crate::json::means_the_same;
use crate::primitives::{convert, kind_of, mismatch};
use crate::site::{Entry, Scope};
use crate::{Context, Flatten, Flattener, Json, JsonPath, Site, variant};

type Values = BTreeMap<String, Value>;

impl Context<'_> {
    /// Sets every attribute from a decoded reply.
    pub fn flatten_body(&mut self, body: &Json) -> Result<()> {
        if !body.is_object() {
            bail!("the API sent {} where an object belongs", kind_of(body));
        }
        let attributes = Attributes::of(self.data.schema().attributes);
        // One at a time, as a hook may depend on the attributes before its own.
        let resource = self.resource()?;
        // As in the Go SDK, an API's own `id` field does not displace Terraform's, unless it is to.
        let takes_id = |id: &Json| resource.own_id == Some("id") && !id.is_null() && id != "";
        for entry in resource.flattener {
            if entry.name != "id" || takes_id(&body[entry.json]) {
                self.store(&attributes, entry, body)?;
            }
        }
        Ok(())
    }

    /// Sets one top-level attribute from a decoded reply.
    pub fn flatten_field(&mut self, name: &str, body: &Json) -> Result<()> {
        let (entry, holder) = self.flattening(name, body)?;
        self.store(
            &Attributes::of(self.data.schema().attributes),
            entry,
            holder,
        )
    }

    /// What a top-level attribute would be if its JSON field were `json`.
    pub fn flatten(&self, name: &str, json: &Json) -> Result<Value> {
        let (entry, _) = self.flattening(name, &Json::Null)?;
        let attributes = Attributes::of(self.data.schema().attributes);
        Scope::root(self, &attributes).flatten(entry, json, &Json::Null)
    }

    /// The entry for a top-level attribute, and the object in `body` that holds its field.
    pub(crate) fn flattening<'j>(
        &self,
        name: &str,
        body: &'j Json,
    ) -> Result<(&'static Flatten, &'j Json)> {
        entry_for(self.resource()?.flattener, name, body)
            .with_context(|| format!("{name} is no attribute that is read"))
    }

    fn store(&mut self, attributes: &Attributes, entry: &Flatten, holder: &Json) -> Result<()> {
        if matches!(entry.kind, FlattenKind::Unread)
            && entry.hook.is_none()
            && entry.default.is_none()
        {
            return Ok(());
        }
        let mut values = Values::new();
        let siblings = self.resource()?.flattener;
        Scope::root(self, attributes).flatten_into(&mut values, entry, siblings, holder)?;
        values
            .into_iter()
            .try_for_each(|(name, value)| self.data.set(&name, value))
    }
}

pub(crate) fn entry_for<'j>(
    flattener: Flattener,
    name: &str,
    holder: &'j Json,
) -> Option<(&'static Flatten, &'j Json)> {
    flattener.iter().find_map(|entry| {
        let inner = match entry.kind {
            FlattenKind::Inline(fields) => entry_for(fields, name, &holder[entry.json]),
            _ => None,
        };
        inner.or((entry.name == name).then_some((entry, holder)))
    })
}

impl Scope<'_> {
    fn flatten_into(
        &self,
        values: &mut Values,
        entry: &Flatten,
        siblings: Flattener,
        holder: &Json,
    ) -> Result<()> {
        let inline = matches!(entry.kind, FlattenKind::Inline(_));
        let is_unwanted = || {
            self.attributes.get(entry.name).is_err()
                || (self.prefix.is_empty() && self.context.unread.contains(&entry.name))
        };
        if self.context.data_source && !inline && is_unwanted() {
            return Ok(());
        }
        let json = match entry.kind {
            FlattenKind::Variant(..) => {
                let chosen = variant::chosen(siblings, self.attributes, holder, self.values);
                if chosen == Some(entry.name) {
                    holder
                } else {
                    &Json::Null
                }
            }
            _ => &holder[entry.json],
        };
        let value = self.flatten(entry, json, holder)?;
        if inline {
            // A hook may give the object as it is, or as a block.
            let object = match &value {
                Value::List(_) => value.item(0),
                object => object,
            };
            values.extend(object.entries().clone());
        } else {
            values.insert(entry.name.to_owned(), value);
        }
        Ok(())
    }

    fn flatten(&self, entry: &Flatten, json: &Json, holder: &Json) -> Result<Value> {
        let Some(hook) = entry.hook else {
            return (self.flatten_as_usual(entry, json))
                .or_else(|error| self.mistyped_output(entry, json).ok_or(error));
        };
        let site = Site {
            scope: *self,
            entry: Entry::Flatten(entry, holder),
        };
        hook(&site, json).with_context(|| format!("cannot read {}", site.path()))
    }

    /// Documents are often wrong about an output, which must not keep its object from being read or destroyed.
    fn mistyped_output(&self, entry: &Flatten, json: &Json) -> Option<Value> {
        let (context, attribute) = (self.context, self.attributes.get(entry.name).ok()?);
        let is_id = self.prefix.is_empty() && context.resource?.from_reply.contains(&entry.name);
        let is_doubted = context.doubts_document() && attribute.presence == Presence::Computed;
        (is_doubted && !is_id).then(|| match attribute.ty {
            Type::String => json.to_string().into(),
            _ => Value::Null,
        })
    }

    pub fn flatten_as_usual(&self, entry: &Flatten, json: &Json) -> Result<Value> {
        let current = self.values.at(entry.name);
        let ty = || {
            self.attributes
                .get(entry.name)
                .map(|attribute| attribute.ty)
        };
        let unreadable = || format!("cannot read {}", self.path(entry.name));
        let keeps_blanks = self.context.typing().keeps_blanks();
        match (entry.kind, json) {
            (FlattenKind::Unread, _) => Ok(match entry.default {
                Some(default) if current.is_null() => default.into(),
                _ => current.clone(),
            }),
            (_, Json::Null) => Ok(Value::Null),
            (FlattenKind::KnownKeys, Json::Object(fields))
                if !(self.context.data_source && self.prefix.is_empty()) =>
            {
                let keys = current.entries().keys();
                let known =
                    keys.map(|key| (key.as_str(), fields.get(key).cloned().unwrap_or("".into())));
                convert(ty()?, &known.collect(), keeps_blanks).with_context(unreadable)
            }
            (FlattenKind::Value | FlattenKind::KnownKeys, _) => {
                convert(ty()?, json, keeps_blanks).with_context(unreadable)
            }
            (FlattenKind::JsonText, _) => Ok(as_texts(ty()?, json, current)),
            (FlattenKind::Inline(_) | FlattenKind::Object(_), Json::Object(fields))
                if fields.is_empty() && !entry.allow_empty_object =>
            {
                Ok(Value::Null)
            }
            (FlattenKind::Inline(fields), Json::Object(_)) => {
                Ok(self.flatten_object(fields, json)?.into())
            }
            (FlattenKind::Objects(fields) | FlattenKind::Variant(_, fields), _)
                if !matches!(ty()?, Type::BlockList(_) | Type::BlockSet(_)) =>
            {
                let scope = Scope {
                    attributes: &Attributes::inside(ty()?),
                    prefix: &self.path(&format!("{}.", entry.name)),
                    ..*self
                };
                (scope.flatten_bare(ty()?, fields, current, json)).with_context(unreadable)
            }
            (FlattenKind::Object(fields) | FlattenKind::Variant(_, fields), Json::Object(_)) => {
                let blocks = self.flatten_blocks(entry, fields, [(current.at("0"), json)])?;
                Ok(list(blocks))
            }
            (FlattenKind::Objects(fields), Json::Array(items)) => {
                let stored = if matches!(ty()?, Type::BlockList(_)) {
                    current.items()
                } else {
                    &[]
                };
                let stored = stored.iter().chain(repeat(&Value::Null));
                let items = items.iter().filter(|item| keeps_blanks || !item.is_empty());
                let blocks = self.flatten_blocks(entry, fields, stored.zip(items.clone()))?;
                let block = |(block, json): (Values, &Json)| match json {
                    Json::Null => Value::Null,
                    _ => block.into(),
                };
                Ok(Value::List(
                    blocks.into_iter().zip(items).map(block).collect(),
                ))
            }
            (FlattenKind::Keyed(key, fields), Json::Object(items)) => {
                let stored: HashMap<_, _> = current
                    .items()
                    .iter()
                    .map(|item| (item.at(key).as_str(), item))
                    .collect();
                let stored = |name: &str| stored.get(name).copied().unwrap_or(&Value::Null);
                let pairs = items.iter().map(|(name, json)| (stored(name), json));
                let mut blocks = self.flatten_blocks(entry, fields, pairs)?;
                for (block, name) in blocks.iter_mut().zip(items.keys()) {
                    block.insert(key.to_owned(), name.as_str().into());
                }
                Ok(list(blocks))
            }
            (FlattenKind::Objects(_), _) => bail!(
                "{}: the API sent {} where a list belongs",
                unreadable(),
                kind_of(json)
            ),
            _ => bail!(
                "{}: the API sent {} where an object belongs",
                unreadable(),
                kind_of(json)
            ),
        }
    }

    /// Flattens JSON objects, each beside the block that it replaces.
    fn flatten_blocks<'v>(
        &self,
        entry: &Flatten,
        fields: Flattener,
        pairs: impl IntoIterator<Item = (&'v Value, &'v Json)>,
    ) -> Result<Vec<Values>> {
        let attributes = Attributes::inside(self.attributes.get(entry.name)?.ty);
        let flatten = |(index, (values, json)): (usize, (&Value, &Json))| {
            let prefix = &self.path(&format!("{}.{index}.", entry.name));
            if !json.is_object() && !json.is_null() {
                bail!(
                    "cannot read {}: the API sent {} where an object belongs",
                    self.path(entry.name),
                    kind_of(json)
                );
            }
            Scope {
                attributes: &attributes,
                prefix,
                values,
                ..*self
            }
            .flatten_object(fields, json)
        };
        pairs.into_iter().enumerate().map(flatten).collect()
    }

    /// Objects within the lists and maps that hold them.
    fn flatten_bare(
        &self,
        ty: Type,
        fields: Flattener,
        values: &Value,
        json: &Json,
    ) -> Result<Value> {
        Ok(match (ty, json) {
            (_, Json::Null) => Value::Null,
            (Type::Object(_), Json::Object(_)) => Scope { values, ..*self }
                .flatten_object(fields, json)?
                .into(),
            (Type::List(item) | Type::Set(item), Json::Array(items)) => {
                let items = (items.iter().enumerate())
                    .map(|(index, own)| self.flatten_bare(*item, fields, values.item(index), own));
                Value::List(items.collect::<Result<_>>()?)
            }
            (Type::Map(entry), Json::Object(entries)) => {
                let entries = entries.iter().map(|(key, own)| {
                    let value = self.flatten_bare(*entry, fields, values.field(key), own)?;
                    Ok((key.clone(), value))
                });
                Value::Map(entries.collect::<Result<_>>()?)
            }
            _ => return Err(mismatch(ty, json)),
        })
    }

    fn flatten_object(&self, fields: Flattener, json: &Json) -> Result<Values> {
        let mut values = Values::new();
        for entry in fields {
            self.flatten_into(&mut values, entry, fields, json)?;
        }
        Ok(values)
    }
}

/// JSON as text, or as a list or map of texts. A text that already says the same keeps its spelling.
fn as_texts(ty: Type, json: &Json, current: &Value) -> Value {
    match (ty, json) {
        (Type::List(item) | Type::Set(item), Json::Array(items)) => {
            let pairs = items
                .iter()
                .zip(current.items().iter().chain(repeat(&Value::Null)));
            Value::List(
                pairs
                    .map(|(json, current)| as_texts(*item, json, current))
                    .collect(),
            )
        }
        (Type::Map(item), Json::Object(fields)) => Value::map(fields.iter().map(|(key, json)| {
            (
                key,
                as_texts(
                    *item,
                    json,
                    current.entries().get(key).unwrap_or(&Value::Null),
                ),
            )
        })),
        _ if serde_json::from_str::<Json>(current.as_str())
            .is_ok_and(|same| means_the_same(&same, json)) =>
        {
            current.clone()
        }
        _ => json.to_string().into(),
    }
}

fn list(blocks: Vec<Values>) -> Value {
    Value::List(blocks.into_iter().map(Value::Map).collect())
}
