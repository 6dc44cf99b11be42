//! Gives the attributes of one block names that Terraform accepts, that do not collide, and that last.

use std::collections::{BTreeMap, BTreeSet};

use super::earlier::{self, Block};
use super::names::{identifier, snake_case};
use crate::definition::Field;
use crate::model::api::OTHER_FIELDS;
use crate::model::path;

/// What Terraform, or every generated resource, already uses at the top of a resource block.
const RESERVED: &[&str] = &[
    "connection",
    "count",
    "deletion_policy",
    "depends_on",
    "dynamic",
    "for_each",
    "id",
    "lifecycle",
    "locals",
    "provider",
    "provisioner",
    "timeouts",
];

/// The attribute names taken within one block.
#[derive(Default)]
pub(super) struct Scope {
    /// What a name that is taken gets in front.
    owner: String,
    taken: BTreeSet<String>,
    /// Taken names that wait for the field which had them last time, by the API's name for it.
    kept: BTreeMap<String, String>,
    /// The names that parameters had last time, by their place in the URL.
    parameters: BTreeMap<String, String>,
    had: BTreeSet<String>,
    /// The attribute that the object's URL ended in last time.
    pub earlier_id: Option<String>,
    /// The parameters that are not named as in the API.
    pub notes: Vec<String>,
}

impl Scope {
    /// With `frees_id`, a field may take the name `id`.
    pub fn resource(
        name: &str,
        properties: &[Field],
        earlier: &earlier::Resource,
        frees_id: bool,
    ) -> Self {
        let reserved = RESERVED.iter().filter(|name| !frees_id || **name != "id");
        let scope = Scope {
            owner: snake_case(name),
            taken: reserved.map(|&name| name.to_owned()).collect(),
            parameters: earlier.parameters.clone(),
            had: earlier.parameters.keys().cloned().collect(),
            earlier_id: earlier.id.clone(),
            ..Scope::default()
        };
        scope.keeping(properties, &earlier.block)
    }

    pub fn block(name: &str, properties: &[Field], earlier: &Block) -> Self {
        let scope = Scope {
            owner: identifier(name),
            taken: earlier
                .key
                .iter()
                .cloned()
                .chain(["dynamic".to_owned()])
                .collect(),
            ..Scope::default()
        };
        scope.keeping(properties, earlier)
    }

    fn keeping(mut self, properties: &[Field], earlier: &Block) -> Self {
        for json_name in properties.iter().map(Field::json_name) {
            if let Some(name) = earlier.attribute(json_name)
                && self.taken.insert(name.to_owned())
            {
                self.kept.insert(json_name.to_owned(), name.to_owned());
            }
        }
        self
    }

    pub fn reserve(&mut self, name: &str) {
        self.taken.insert(name.to_owned());
    }

    /// The name that waits for a field.
    pub fn kept(&self, json_name: &str) -> Option<&str> {
        self.kept.get(json_name).map(String::as_str)
    }

    /// Frees the name of a field that is left out after all.
    pub fn forget(&mut self, json_name: &str) {
        if let Some(name) = self.kept.remove(json_name) {
            self.taken.remove(&name);
        }
    }

    /// Takes a name in snake case, or the nearest that is free.
    pub fn claim(&mut self, name: &str) -> String {
        let qualified = format!("{}_{name}", self.owner);
        let mut free = if self.taken.contains(name) {
            qualified.clone()
        } else {
            name.to_owned()
        };
        for number in 2.. {
            if self.taken.insert(free.clone()) {
                break;
            }
            free = format!("{qualified}_{number}");
        }
        free
    }

    /// Whether users gave a value for this place in a URL last time.
    pub fn has_parameter(&self, place: &str) -> bool {
        self.had.contains(place)
    }

    /// Takes the name that this place in a URL had last time, or else the nearest to `wanted`.
    pub fn claim_parameter(&mut self, place: &str, in_api: &str, wanted: &str) -> String {
        let name = match self.parameters.remove(place) {
            Some(name) if self.taken.insert(name.clone()) => name,
            _ => self.claim(wanted),
        };
        if name != snake_case(in_api) {
            self.notes
                .push(format!("the parameter `{in_api}` is named `{name}`"));
        }
        name
    }

    /// Gives a field a free name, and returns Terraform's spelling of it. The API's own is kept where it can be.
    pub fn admit(&mut self, field: &mut Field) -> String {
        let kept = self.kept.remove(field.json_name());
        let name = kept.unwrap_or_else(|| self.claim(&identifier(&field.name)));
        field.rename(spelling(&field.name, &name));
        name
    }

    /// Admits fields whose names need no change first, so that no other field takes such a name.
    pub fn admit_all<'f>(&mut self, fields: impl IntoIterator<Item = &'f mut Field>) {
        let mut fields: Vec<_> = fields.into_iter().collect();
        fields.sort_by_key(|field| {
            !is_plain(&field.name) || self.taken.contains(&snake_case(&field.name))
        });
        for field in fields {
            self.admit(field);
        }
    }
}

/// How a definition writes an attribute's name: as the API does, if that comes to the same.
pub(super) fn spelling(in_api: &str, attribute: &str) -> String {
    let is_same = is_plain(in_api) && snake_case(in_api) == attribute;
    if is_same { in_api } else { attribute }.to_owned()
}

fn is_plain(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name
            .chars()
            .all(|character| character.is_ascii_alphanumeric() || character == '_')
}

/// A note for each name that is not the API's own in snake case, or that stood for a field which is gone.
pub(super) fn unexpected_names(fields: &[Field], earlier: &Block, above: &str) -> Vec<String> {
    let mut notes = Vec::new();
    for field in fields {
        let (json_name, name) = (field.json_name(), snake_case(&field.name));
        let path = path::join(above, json_name);
        if let Some(gone) = earlier.json_name(&name).filter(|&was| was != json_name) {
            notes.push(format!(
                "`{path}` takes over the name `{name}` from `{gone}`, which is gone"
            ));
        } else if name != snake_case(json_name) && json_name != OTHER_FIELDS {
            notes.push(format!("`{path}` is named `{name}`"));
        }
        if let Some(key) = &field.key_name {
            notes.push(format!("the keys of `{path}` are named `{key}`"));
        }
        notes.extend(unexpected_names(
            field.children(),
            earlier.below(json_name),
            &path,
        ));
    }
    notes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_keeps_its_own_name_when_a_renamed_one_wants_it() {
        let mut fields = ["id", "kilnId", "count"].map(|name| Field {
            name: name.to_owned().into(),
            ..Field::default()
        });
        Scope::resource("Kiln", &fields, earlier::Resource::none(), false).admit_all(&mut fields);
        let names = fields
            .each_ref()
            .map(|field| (field.name.as_str(), field.json_name()));
        assert_eq!(
            names,
            [
                ("kiln_id_2", "id"),
                ("kilnId", "kilnId"),
                ("kiln_count", "count")
            ]
        );
    }
}
