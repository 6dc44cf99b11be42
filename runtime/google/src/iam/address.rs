//! From a resource's attributes or an import id to the object that they name.

use tfsmith_plugin::{ErrorContext, Result, ensure};
use tfsmith_rest::{Context, Lock};

use super::parent::{Parts, fill};
use super::{Parent, Verbatim};
use crate::links::last_segment;
use crate::platform::Google;

pub(super) struct Address {
    parts: Parts,
    pub path: String,
    pub url: String,
    /// What the ids of its IAM resources start with.
    pub id: String,
}

impl Address {
    /// The object that the attributes name. Also brings them into the form that state keeps.
    pub fn of_attributes(parent: &Parent, cx: &mut Context) -> Result<Self> {
        let Some(verbatim) = parent.verbatim else {
            let name = own_or_default_name(cx, parent.name_attribute);
            return Self::named(parent, cx, &name);
        };
        let name = cx.text(parent.name_attribute).to_owned();
        ensure!(!name.is_empty(), "{} is empty", parent.name_attribute);
        let parts = match verbatim.takes_forms {
            true => parts_of(parent, cx, &name)?,
            false => parent.parts_as_given(|attribute| own_or_default(cx, attribute))?,
        };
        if verbatim.stores_defaults {
            let others = parts.iter().filter(|part| *part.0 != parent.name_attribute);
            for (attribute, value) in others {
                cx.set(attribute, value.as_str())?;
            }
        }
        Self::of_parts(parent, cx, parts)
    }

    /// The object of this name, which then is in the attributes.
    pub fn named(parent: &Parent, cx: &mut Context, name: &str) -> Result<Self> {
        let parts = parts_of(parent, cx, name)?;
        let takes_forms = parent.verbatim.is_some_and(|own| own.takes_forms);
        if takes_forms {
            cx.set(parent.name_attribute, name)?;
        } else {
            for (attribute, value) in &parts {
                cx.set(attribute, value.as_str())?;
            }
        }
        let address = Self::of_parts(parent, cx, parts)?;
        if takes_forms || parent.stores_path {
            cx.set(parent.name_attribute, address.id.as_str())?;
        }
        Ok(address)
    }

    fn of_parts(parent: &Parent, cx: &mut Context, parts: Parts) -> Result<Self> {
        let (path, url) = with_parts(cx, &parts, |cx| {
            Ok((cx.fill(parent.path)?, cx.url(parent.path)?))
        })?;
        let part = |name: &str| parts.get(name).cloned().unwrap_or_default();
        let id = match parent.verbatim {
            None => path.clone(),
            Some(Verbatim { id: None, .. }) => fill(parent.path, part),
            Some(Verbatim { id: Some(id), .. }) => fill(id, |name| match cx.text(name) {
                "" => part(name),
                written => written.to_owned(),
            }),
        };
        Ok(Self {
            parts,
            path,
            url,
            id,
        })
    }

    /// The same lock for every form of the name.
    pub fn lock(&self, parent: &Parent, cx: &mut Context) -> Result<Lock> {
        let own = format!("iam {}{}", cx.base_url(), parent.path);
        with_parts(cx, &self.parts, |cx| cx.lock(parent.lock.unwrap_or(&own)))
    }
}

/// Runs `action` while the attributes hold the parts, as templates are filled from attributes.
fn with_parts<T>(
    cx: &mut Context,
    parts: &Parts,
    action: impl FnOnce(&Context) -> Result<T>,
) -> Result<T> {
    let mut written = Vec::new();
    for (attribute, value) in parts {
        if cx.text(attribute) != value {
            written.push((attribute, cx.get(attribute).clone()));
            cx.set(attribute, value.as_str())?;
        }
    }
    let outcome = action(cx);
    for (attribute, value) in written {
        match value.is_null() {
            true => cx.data_mut().unset(attribute)?,
            false => cx.set(attribute, value)?,
        }
    }
    outcome
}

fn parts_of(parent: &Parent, cx: &Context, name: &str) -> Result<Parts> {
    (parent.parts(name, |attribute| own_or_default(cx, attribute)))
        .with_context(|| format!("cannot use {}", parent.name_attribute))
}

fn own_or_default_name(cx: &Context, attribute: &str) -> String {
    match cx.text(attribute) {
        "" => own_or_default(cx, attribute),
        name => name.to_owned(),
    }
}

/// Empty where nothing gives a value. A location may be a region or a zone.
fn own_or_default(cx: &Context, attribute: &str) -> String {
    let stand_ins: &[&str] = match attribute {
        "location" => &["location", "region", "zone"],
        _ => return cx.placeholder(attribute).unwrap_or_default(),
    };
    let settings = cx.platform::<Google>().map(|google| &google.settings);
    let defaults = settings
        .iter()
        .flat_map(|settings| [settings.region.as_str(), &settings.zone]);
    let mut places = stand_ins.iter().map(|name| cx.text(name)).chain(defaults);
    last_segment(places.find(|place| !place.is_empty()).unwrap_or_default()).to_owned()
}
