//! What says which object is meant, where the path does not: the query, or the body of an update.

use super::Variables;
use crate::definition::{Field, Flag};
use crate::import::openapi::envelope::id_names;
use crate::import::openapi::operation::Parameter;
use crate::import::openapi::pairing::Pairing;
use crate::import::openapi::paths::Route;
use crate::import::schema::{Kind, Shape};
use crate::import::template::{query_place, query_value, with_query};
use crate::import::{names, secrets};
use crate::model::template::{placeholder, placeholders};

impl<'o, 'd> Variables<'_, 'o, 'd> {
    /// An operation's URL, with the query parameters that it requires or that say which object is meant.
    ///
    /// The create comes first, then the read. `fixed` is a parameter whose value is no field.
    pub fn url(
        &mut self,
        route: Route<'o, 'd>,
        fixed: Option<(&str, u32)>,
    ) -> Result<String, String> {
        let mut url = route.path.url(&self.of_path(route)?);
        for parameter in route.parameters("query") {
            if let Some((key, value)) =
                fixed.filter(|(key, _)| parameter.required && *key == parameter.name)
            {
                url = with_query(&url, key, &value.to_string());
            } else if let Some(value) = parameter
                .constant()
                .filter(|_| !self.scope.has_parameter(&query_place(parameter.name)))
            {
                url = with_query(&url, parameter.name, &query_value(&value));
            } else if let Some(name) = self.bind_query(route, &parameter)? {
                url = with_query(&url, parameter.name, &placeholder(&name));
                self.of_query.push((parameter.name, name));
            }
        }
        Ok(url)
    }

    /// Has an update carry in its body what its URL lacks, or what it requires there too.
    /// Tells whether it can say which object is meant.
    pub fn address_update(&mut self, update: Route, url: &str, body: &Shape) -> bool {
        let (id, of_read) = (self.id_name().cloned(), self.of_read_query());
        let mut is_addressed = true;
        let lacks = |name: &String| placeholders(url).all(|own| own != name);
        let lacks_id = id.as_ref().is_some_and(lacks);
        let alias = self.take_alias_of_id(body, lacks_id);
        for (name, field) in &mut self.bound {
            let is_id = id.as_ref() == Some(name);
            let is_missing = (is_id || of_read.contains(name)) && lacks(name);
            if is_id && alias.is_some() {
                continue;
            }
            let key = field.json_name();
            let Some(taken) = body
                .property(key)
                .filter(|_| !field.url_param_only.is_true())
            else {
                is_addressed &= !(is_id && is_missing);
                continue;
            };
            let is_required = body.required.contains(key) && !taken.markers.output;
            // Other methods send every field that the user gives.
            let stays_home = field.output.is_true() || update.method == "PATCH";
            field.sent_in_update = Flag::when(stays_home && (is_missing || is_required));
        }
        self.id_in_update = alias;
        is_addressed
    }

    /// The key under which only the update takes the id, as `cask_id` for `id`. It is no field of its own.
    fn take_alias_of_id(&mut self, body: &Shape, is_needed: bool) -> Option<String> {
        let id = self
            .id()
            .filter(|id| body.property(id.json_name()).is_none() || id.url_param_only.is_true())?;
        let noun = self.pairing.noun();
        let unqualified = |field: &Field| {
            let name = names::identifier(field.json_name());
            name.strip_prefix(&format!("{noun}_"))
                .unwrap_or(&name)
                .to_owned()
        };
        let is_alias = |field: &Field| {
            let is_only_there = field.update_only.is_true()
                && field.input_only.is_true()
                && field.kind() == id.kind();
            let is_wanted = is_needed || body.required.contains(field.json_name());
            // A key named like the object itself can only say which one is meant.
            is_only_there
                && (unqualified(field) == noun
                    || (is_wanted
                        && (unqualified(field) == unqualified(id) || unqualified(field) == "id")))
        };
        let alias = self
            .free
            .remove(self.free.iter().position(is_alias)?)
            .name
            .value;
        self.scope.forget(&alias);
        Some(alias)
    }

    /// Binds the id that only a body takes, under this key.
    pub fn bind_body_id(&mut self, key: &str) {
        if self.pairing.object.path.is_item() || self.query_id.is_some() {
            return;
        }
        let spellings = [names::singular(key)]
            .into_iter()
            .chain(id_names(&self.pairing.noun()));
        let index = Vec::from_iter(spellings)
            .iter()
            .find_map(|name| self.position(name, &Shape::default()));
        self.query_id = index.map(|index| self.take(index));
    }

    /// Binds the first of these properties that it has as the id, which no request takes.
    pub fn bind_listed_id(&mut self, names: &[String]) {
        let index = names
            .iter()
            .find_map(|name| self.position(name, &Shape::default()));
        self.query_id = index.map(|index| self.take(index));
    }

    /// The variable that another operation's query parameter of this name is bound to.
    pub fn of_query(&self, key: &str) -> Option<&String> {
        self.of_query
            .iter()
            .find(|(own, _)| *own == key)
            .map(|(_, name)| name)
    }

    /// The variables for the query parameters of a read, which an import must be given too.
    pub fn of_read_query(&self) -> Vec<String> {
        let is_read = |key| {
            (self.pairing.read.parameters("query"))
                .any(|parameter| parameter.required && parameter.name == key)
        };
        (self.of_query.iter().filter(|(key, _)| is_read(*key)))
            .map(|(_, name)| name)
            .chain(&self.query_id)
            .cloned()
            .collect()
    }

    /// The variable for a query parameter, or `None` if it is left out.
    fn bind_query(
        &mut self,
        route: Route<'o, 'd>,
        parameter: &Parameter<'d>,
    ) -> Result<Option<String>, String> {
        let Pairing { create, read, .. } = *self.pairing;
        let known = (self.of_query.iter())
            .find(|(key, _)| *key == parameter.name)
            .map(|(_, name)| name.clone());
        let is_id = (self.pairing.id_parameter(route)).is_some_and(|id| id.name == parameter.name);
        let is_filter = route.is(read) && self.pairing.is_listed() && !parameter.required;
        if is_id && !route.is(create) && !is_filter {
            return self.bind_query_id(route, parameter, known);
        }
        if !parameter.required {
            // A write that leaves out what the read needs could reach other objects.
            return Ok(known.filter(|name| self.of_read_query().contains(name) && !route.is(read)));
        }
        if !parameter.shape.kind.identifies() && parameter.shape.kind != Kind::Boolean {
            return Err(format!(
                "`{}` requires the query parameter `{}`, which is not a single value",
                route.label, parameter.name
            ));
        }
        if known.is_some() {
            return Ok(known);
        }
        let name = names::identifier(parameter.name);
        let is_secret = secrets::is_parameter(parameter.name, &parameter.shape);
        // The create did not take it, so only the object itself can say what a read needs.
        let unqualified = name.strip_prefix(&format!("{}_", self.pairing.noun()));
        let own = (self.position(&name, &parameter.shape))
            .or_else(|| self.position(unqualified?, &parameter.shape))
            .filter(|&index| route.is(read) && !self.free[index].input_only.is_true());
        let Some(index) = own else {
            let place = query_place(parameter.name);
            return Ok(Some(self.given_by_user(
                &place,
                parameter.name,
                &name,
                &parameter.shape,
                is_secret,
            )));
        };
        let field = &mut self.free[index];
        if is_secret {
            field.hide();
        }
        let is_assigned = field.output.is_true() || field.update_only.is_true();
        if !is_assigned {
            field.pin();
        }
        let name = self.take(index);
        if is_assigned && self.query_id.is_none() && !self.pairing.object.path.is_item() {
            self.query_id = Some(name.clone());
        }
        Ok(Some(name))
    }

    /// An id that the user made up would address someone else's object, so it must be the object's own.
    fn bind_query_id(
        &mut self,
        route: Route,
        parameter: &Parameter,
        known: Option<String>,
    ) -> Result<Option<String>, String> {
        if self.pairing.object.path.is_item() || self.query_id.is_some() {
            return Ok(self.id_name().cloned());
        }
        self.query_id = known.or_else(|| {
            let named = self
                .pairing
                .id
                .into_iter()
                .chain([parameter.name])
                .map(names::identifier);
            let spellings: Vec<_> = named.chain(id_names(&self.pairing.noun())).collect();
            let likely = spellings
                .iter()
                .filter_map(|name| self.position(name, &parameter.shape));
            // An update may take the id under a name that no reply has.
            let index = likely.min_by_key(|&index| {
                self.free[index].update_only.is_true() && self.free[index].input_only.is_true()
            })?;
            if secrets::is_parameter(parameter.name, &parameter.shape) {
                self.free[index].hide();
            }
            Some(self.take(index))
        });
        if self.query_id.is_none() && parameter.required {
            return Err(format!(
                "no property holds `{}` in the query of `{}`; name one with --operations",
                parameter.name, route.label
            ));
        }
        Ok(self.query_id.clone())
    }
}
