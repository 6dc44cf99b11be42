//! The attributes by which requests find the object, kept as the server spells them.

use tfsmith_model::template::placeholders;
use tfsmith_plugin::{Attribute, Result, Value};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::{Context, Json, JsonPath, Request};

/// The note with the parts of the address that Terraform would alter, as it stores all text in NFC.
const EXACT: &str = "exact_address";
/// The note with each part of the address as state has it and as the server does, where those differ.
const SPELLED: &str = "spelled_address";
/// The note with the paths of the attributes that reads are known never to return.
pub(crate) const UNRETURNED: &str = "unreturned";

impl Context<'_> {
    /// The top-level attributes in the object's URLs and id, and those that pick it out of a list.
    pub(crate) fn address_attributes(&self) -> Vec<&'static str> {
        let Some(resource) = self.resource else {
            return Vec::new();
        };
        let picked_by = resource.nested.iter().flat_map(|nested| nested.identity);
        let mut names: Vec<_> = (self.object_urls().chain([resource.id]))
            .flat_map(placeholders)
            .chain(picked_by.copied())
            .filter(|name| self.attribute(name).is_some())
            .collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Takes the address from the reply to a write, where the server has respelled what it was sent.
    /// The user's spelling would find nothing, or someone else's object.
    pub(super) fn adopt_spelling(&mut self, reply: &Json) -> Result<()> {
        if self.client.platform.has_exact_definitions() || self.resource()?.read.is_none() {
            return Ok(());
        }
        let Ok(Some(object)) = self.decode(reply.clone()) else {
            return Ok(());
        };
        let (mut sent, mut given) = (Vec::new(), Vec::new());
        for name in self.address_attributes() {
            let found = (self.flattening(name, &object))
                .and_then(|(entry, holder)| self.flatten(name, &holder[entry.json]));
            if let Ok(found) = found
                && !found.is_empty()
                && found.to_text() != self.get(name).to_text()
            {
                sent.push((name, self.get(name).clone()));
                given.push((name, found));
            }
        }
        if given.is_empty() {
            return Ok(());
        }
        self.set_address(&given)?;
        // The reply may have been about something else, such as a job with a name of its own.
        let patience = self.patience().first_read;
        if !matches!(self.look_for(patience, Self::fetch), Ok(Some(_))) {
            self.set_address(&sent)?;
            if !matches!(self.fetch(), Ok(Some(_))) {
                self.set_address(&given)?;
            }
        }
        Ok(())
    }

    /// Whether only the `Location` of a create can tell how the server spells the name.
    pub(super) fn may_be_respelled_at(&self, location: &Request, reply: &Json) -> bool {
        let is_absent = |name| {
            (self.flattening(name, reply))
                .is_ok_and(|(entry, holder)| !entry.json.is_empty() && holder[entry.json].is_null())
        };
        let own = self
            .reading()
            .and_then(|read| self.request(read.method, read.url));
        !self.client.platform.has_exact_definitions()
            && self.address_attributes().into_iter().any(is_absent)
            && own.is_ok_and(|own| own.address() != location.address())
    }

    pub(crate) fn note_exact_address(&mut self) {
        let altered: serde_json::Map<_, _> = (self.address_attributes().into_iter())
            .filter(|name| !is_nfc(&self.get(name).to_text()))
            .map(|name| (name.to_owned(), self.text(name).into()))
            .collect();
        let note = (!altered.is_empty()).then_some(altered);
        self.data.set_note(EXACT, note.into());
    }

    /// For a typing whose state keeps the user's spelling.
    pub(crate) fn note_spelled_address(&mut self) {
        let mut spelled = serde_json::Map::new();
        for name in self.address_attributes() {
            let configured = Some(self.config(name)).filter(|own| !own.is_null());
            let ours = configured.unwrap_or(self.prior(name)).to_text();
            let theirs = self.get(name).to_text();
            if !ours.is_empty() && ours != theirs {
                spelled.insert(name.to_owned(), Json::from([ours, theirs]));
            }
        }
        let note = (!spelled.is_empty()).then_some(spelled);
        self.data.set_note(SPELLED, note.into());
    }

    pub(super) fn restore_exact_address(&mut self) -> Result<()> {
        let notes = [EXACT, SPELLED].map(|note| self.data.note(note).as_object().cloned());
        for name in notes.iter().flatten().flat_map(|noted| noted.keys()) {
            if self.attribute(name).is_some() && !self.has_change(name) {
                self.set(name, self.exact_prior(name))?;
            }
        }
        Ok(())
    }

    /// A part of the address as it was before this operation.
    pub(crate) fn exact_prior(&self, name: &str) -> String {
        let stored = self.prior(name).to_text();
        match (
            &self.data.note(SPELLED)[name],
            self.data.note(EXACT)[name].as_str(),
        ) {
            (pair, _) if pair[0] == stored => pair.text("1").to_owned(),
            (_, Some(exact)) if exact.nfc().eq(stored.nfc()) => exact.to_owned(),
            _ => stored,
        }
    }

    /// The parts of the address that a reply lacks.
    pub(crate) fn absent_address(&self, object: &Json) -> Vec<&'static str> {
        let mut names = self.address_attributes();
        names.retain(|name| {
            (self.flattening(name, object))
                .is_ok_and(|(entry, holder)| holder[entry.json].is_null())
        });
        names
    }

    pub(crate) fn is_unreturned(&self, path: &str) -> bool {
        let paths = self.data.note(UNRETURNED).items("");
        paths.iter().any(|known| known == path)
    }

    /// Terraform prints the id in its progress lines, so it holds no secret unless URLs are made of it.
    pub(crate) fn is_kept_out_of_id(&self, name: &str) -> bool {
        !self.client.platform.has_exact_definitions()
            && self.attribute(name).is_some_and(|own| own.sensitive)
            && !self
                .object_urls()
                .flat_map(placeholders)
                .any(|name| name == "id")
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<&'static Attribute> {
        let attributes = self.data.schema().attributes;
        attributes.iter().find(|attribute| attribute.name == name)
    }

    fn object_urls(&self) -> impl Iterator<Item = &'static str> {
        let urls = self.resource.map(|resource| {
            [
                resource.read.map(|read| read.url),
                resource.update.map(|update| update.url),
                resource.delete.map(|delete| delete.url),
            ]
        });
        urls.into_iter().flatten().flatten()
    }

    fn set_address(&mut self, parts: &[(&str, Value)]) -> Result<()> {
        for (name, value) in parts {
            self.set(name, value.clone())?;
        }
        self.refresh_id()
    }
}
