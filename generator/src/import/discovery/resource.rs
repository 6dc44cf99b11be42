//! One collection's standard methods as a resource.

use std::sync::LazyLock;

use regex::Regex;

use super::collection::{Collection, Finish, Method};
use crate::definition::{
    Action, Async, AsyncType, Field, FieldType, Flag, IamConditionsRequestType, IamPolicy,
    Operation, OperationResult, Resource,
};
use crate::import::document::Dialect;
use crate::import::fields::{self, Views, tidy};
use crate::import::found::Found;
use crate::import::names::{self, Unnamed};
use crate::import::records::{given, hook, text, texts, verb, verb_unless};
use crate::import::schema::Shape;
use crate::import::scope::{Scope, spelling};
use crate::import::template::{Placeholder, Template, query_place, with_query};
use crate::import::{earlier, secrets};
use crate::model::template::placeholder;

/// The methods that make a collection a resource.
pub(super) struct Methods<'c, 'd> {
    collection: &'c Collection<'d>,
    create: &'c Method<'d>,
    get: &'c Method<'d>,
    update: Option<&'c Method<'d>>,
    delete: Option<&'c Method<'d>>,
    object: Shape<'d>,
    /// The properties of a create's body and of an update's that hold the object.
    create_wrapper: Option<&'d str>,
    update_wrapper: Option<&'d str>,
    /// Whether a create goes to the object's own path.
    creates_in_place: bool,
    collection_path: Template<'d>,
    object_path: Template<'d>,
}

/// Why a collection is no resource.
type Refusal = &'static str;

impl<'c, 'd> Methods<'c, 'd> {
    pub fn of(collection: &'c Collection<'d>, prefix: Option<&str>) -> Result<Self, Refusal> {
        let create = collection
            .method(&["create", "insert"])
            .ok_or("its collection has no method that creates an object")?;
        let get = collection
            .method(&["get"])
            .ok_or("its collection has no method that reads one object")?;
        let object = get
            .response()
            .filter(|object| !object.properties.is_empty())
            .ok_or("a read gives no object")?;
        let template = |method: &Method<'d>| {
            let template =
                Template::parse(method.path).ok_or("its path is not made of whole segments")?;
            match prefix {
                Some(prefix) => template
                    .strip_prefix(prefix)
                    .ok_or("its path lies outside the API's version"),
                None => Ok(template),
            }
        };
        let (create_path, object_path) = (template(create)?, template(get)?);
        let creates_in_place = create_path.key() == object_path.key();
        if !object_path.is_item()
            || !creates_in_place && object_path.collection_key() != Some(create_path.key())
        {
            return Err("an object is not read below the path at which it is created");
        }
        let on_object = |method: &&Method<'d>| {
            template(method).is_ok_and(|path| path.key() == object_path.key())
        };
        let created = create
            .carries(&object)
            .ok_or("a create needs another body than the object")?;
        let updates = ["patch", "update"]
            .into_iter()
            .filter_map(|name| collection.method(&[name]));
        let (update, updated) = updates
            .filter(on_object)
            .find_map(|update| Some((update, update.carries(&object)?)))
            .unzip();
        let methods = Methods {
            collection,
            create,
            get,
            update,
            delete: collection.method(&["delete"]).filter(on_object),
            object,
            create_wrapper: created.wrapper,
            update_wrapper: updated.map_or(created.wrapper, |updated| updated.wrapper),
            creates_in_place,
            collection_path: if creates_in_place {
                create_path.parent()
            } else {
                create_path
            },
            object_path,
        };
        if methods
            .writes()
            .any(|(_, method)| method.finish() == Finish::Unknown)
        {
            return Err(
                "it replies with an operation of the API's own kind, which needs a waiter written by hand",
            );
        }
        Ok(methods)
    }

    fn writes(&self) -> impl Iterator<Item = (Action, &'c Method<'d>)> {
        let writes = [
            (Action::Create, Some(self.create)),
            (Action::Update, self.update),
            (Action::Delete, self.delete),
        ];
        writes
            .into_iter()
            .filter_map(|(action, method)| Some((action, method?)))
    }

    fn waiting(&self) -> Option<Async> {
        let waits = || {
            self.writes()
                .filter(|(_, method)| method.finish() != Finish::AtOnce)
        };
        // The standard operation's name is its URL, and its result is the object. The older kind
        // links to itself, and has no result.
        let is_standard = waits().next()?.1.finish() != Finish::LinkedOperation;
        Some(Async {
            r#type: given(AsyncType::OpAsync),
            actions: Some(waits().map(|(action, _)| action).collect()),
            operation: Some(Operation {
                base_url: given(placeholder("op_id")).filter(|_| is_standard),
                waiter: hook((!is_standard).then_some("wait_for_linked_operation")),
                ..Operation::default()
            }),
            result: OperationResult {
                resource_inside_response: Flag(given(is_standard)),
                ..OperationResult::default()
            },
            ..Async::default()
        })
    }

    pub fn source(&self) -> &'c str {
        &self.create.id
    }

    pub fn unnamed<'n>(&self, given: Option<&'n str>) -> Unnamed<'n> {
        let parents: Vec<_> = self
            .collection_path
            .literals()
            .rev()
            .skip(1)
            .map(names::singular)
            .collect();
        Unnamed {
            given,
            noun: names::singular(self.collection.name),
            rank: (
                !parents.iter().any(|parent| parent == "project"),
                parents.len(),
            ),
            qualifiers: parents,
        }
    }

    pub fn resource(&self, name: String, earlier: &earlier::Resource) -> Result<Found, Refusal> {
        let object = Some(self.object.clone());
        let views = Views {
            create: object.clone(),
            update: self.update.and(object.clone()),
            read: object,
        };
        let fields::Merged {
            fields: mut properties,
            mut notes,
        } = fields::merge(&name, &views, Dialect::Discovery, &earlier.block);
        properties.iter_mut().for_each(apply_conventions);

        let mut scope = Scope::resource(&name, &properties, earlier);
        for injected in [
            "terraform_labels",
            "effective_labels",
            "effective_annotations",
        ] {
            scope.reserve(injected);
        }
        let (mut parameters, mut variables) = self.parents(&name, &mut scope, &mut properties);
        let base_url = self.collection_path.url(&variables);
        let mut create_url = base_url.clone();
        let id = match self.id_parameter() {
            Some((key, shape)) => {
                let parameter = query_parameter(key, &shape, &mut scope, &mut properties);
                let id = names::snake_case(&parameter.name);
                create_url = with_query(&create_url, key, &placeholder(&id));
                parameters.push(parameter);
                self.full_name(&mut properties)
                    .into_iter()
                    .for_each(Field::make_output);
                id
            }
            None => {
                let mut field = self.id_property(&mut properties)?;
                let id = scope.admit(&mut field);
                parameters.push(field);
                if self.creates_in_place {
                    create_url = format!("{create_url}/{}", placeholder(&id));
                }
                id
            }
        };
        for (key, shape) in self
            .create
            .query()
            .filter(|(key, shape)| shape.markers.required && !["requestId", "parent"].contains(key))
        {
            if self.id_parameter().is_none_or(|(id, _)| id != key) {
                let parameter = query_parameter(key, &shape, &mut scope, &mut properties);
                create_url = with_query(
                    &create_url,
                    key,
                    &placeholder(&names::snake_case(&parameter.name)),
                );
                parameters.push(parameter);
            }
        }
        scope.admit_all(&mut properties);
        notes.append(&mut scope.notes);
        properties.splice(
            ..0,
            parameters.extract_if(.., |field| !field.url_param_only.is_true()),
        );
        variables.push(id.clone());
        let self_link = self.object_path.url(&variables);

        let waiting = self.waiting();
        let iam = self.iam_methods().filter(|_| {
            parameters
                .iter()
                .all(|field| variables.contains(&names::snake_case(&field.name)))
        });
        if self.delete.is_none() {
            notes.push("destroying it only forgets it, as the API cannot delete it".to_owned());
        }
        let used = [Some(self.create), Some(self.get), self.update, self.delete]
            .into_iter()
            .flatten()
            .chain(iam.into_iter().flatten());
        let definition = Resource {
            description: self
                .object
                .description
                .map_or_else(|| format!("A {}.", names::in_words(&name)), tidy),
            name: name.into(),
            create_url: given(&create_url)
                .filter(|_| create_url != base_url || self.create.verb != "POST"),
            create_verb: verb_unless(Some(self.create.verb), "POST")?,
            update_verb: verb(self.update.map(|update| update.verb))?,
            update_mask: Flag::when(self.update.is_some_and(Method::takes_mask)),
            delete_verb: verb_unless(self.delete.map(|delete| delete.verb), "DELETE")?,
            exclude_delete: Flag::when(self.delete.is_none()),
            immutable: Flag::when(self.update.is_none()),
            id_format: text(&self_link),
            import_format: texts([self_link.clone()]),
            request_wrapper: self.create_wrapper.and_then(given),
            update_wrapper: given(self.update_wrapper.unwrap_or_default())
                .filter(|_| self.update_wrapper != self.create_wrapper),
            autogen_async: Flag::when(waiting.is_some()),
            r#async: waiting,
            iam_policy: (iam.map(|[get, set]| iam_policy(get, set, &self_link, id))).transpose()?,
            base_url: text(base_url),
            self_link: text(self_link),
            parameters,
            properties,
            ..Resource::default()
        };
        Ok(Found {
            definition,
            operations: used.map(|method| method.id.clone()).collect(),
            notes,
        })
    }

    /// The parameters for the placeholders of the collection's path, and the name of each placeholder.
    fn parents(
        &self,
        resource: &str,
        scope: &mut Scope,
        properties: &mut Vec<Field>,
    ) -> (Vec<Field>, Vec<String>) {
        let (mut parameters, mut variables) = (Vec::new(), Vec::new());
        let path = &self.collection_path;
        for (placeholder, place) in path.placeholders().into_iter().zip(path.places()) {
            let wanted = parent_name(placeholder);
            let name = scope.claim_parameter(&place, &wanted, &wanted);
            properties.retain(|field| {
                // Such a property only repeats the URL.
                field.required.is_true()
                    || !field.is(FieldType::String)
                    || names::identifier(&field.name) != name
            });
            // The platform adds `project`, with the provider's as its default.
            if name != "project" {
                let description = format!(
                    "The {} that the {} belongs to.",
                    names::in_words(&name),
                    names::in_words(resource)
                );
                parameters.push(Field::parameter(&name, FieldType::String, description));
            }
            variables.push(name);
        }
        scope.reserve("project");
        (parameters, variables)
    }

    /// The query parameter in which a create takes the object's id.
    fn id_parameter(&self) -> Option<(&'d str, Shape<'d>)> {
        let noun = names::singular(self.collection.name);
        let ids: Vec<_> = self
            .create
            .query()
            .filter(|(name, _)| name.ends_with("Id") && *name != "requestId")
            .collect();
        let is_only = ids.len() == 1 && self.get.takes_full_name() && !self.creates_in_place;
        ids.into_iter()
            .find(|(name, _)| is_only || names::identifier(name) == format!("{noun}_id"))
    }

    fn full_name<'f>(&self, properties: &'f mut [Field]) -> Option<&'f mut Field> {
        properties.iter_mut().find(|field| {
            self.get.takes_full_name() && *field.name == "name" && field.is(FieldType::String)
        })
    }

    /// Takes out the property that ends an object's path, which either the user or the server chooses.
    fn id_property(&self, properties: &mut Vec<Field>) -> Result<Field, Refusal> {
        static ASSIGNED: LazyLock<Regex> = LazyLock::new(|| {
            let author = "(server|service|system)";
            let pattern = format!(
                r"(?i)(assigned|generated|set|populated) by the (\w+ ){{0,3}}{author}|({author}|auto|automatically)[ -](assigned|generated|defined)|ignored (when|during|on) creat"
            );
            Regex::new(&pattern).expect("the pattern is valid")
        });
        let is_full_name = self.full_name(properties).is_some();
        let placeholder = self
            .object_path
            .placeholders()
            .pop()
            .map_or("name", |last| last.name);
        let short = if placeholder.ends_with("Id") {
            ["id", "name"]
        } else {
            ["name", "id"]
        };
        let wanted = if is_full_name {
            vec!["name"]
        } else {
            [&[placeholder][..], &short].concat()
        };
        let is_scalar = |field: &Field| field.is(FieldType::String) || field.is(FieldType::Integer);
        let index = wanted.iter().find_map(|name| {
            properties
                .iter()
                .position(|field| *field.name == *name && is_scalar(field))
        });
        let mut field =
            properties.remove(index.ok_or("no property of the object holds the id in its path")?);
        let is_assigned = field.output.is_true()
            || !field.required.is_true()
                && (*field.name == "id" || ASSIGNED.is_match(&field.description));
        if is_assigned && !self.creates_in_place {
            if self.create.finish() == Finish::LinkedOperation {
                return Err(
                    "the server chooses the id, and the operation of a create does not give the object",
                );
            }
            field.make_output();
        } else {
            field.pin();
        }
        if is_full_name {
            field.description = format!(
                "The last segment of the full name, which the API describes as follows. {}",
                field.description
            );
            field.custom_flatten = hook(Some("name_from_self_link"));
            field.custom_expand = hook((!field.output.is_true()).then_some("send_id"));
            // The limits are those of the full name.
            field.validation = None;
        }
        Ok(field)
    }

    fn iam_methods(&self) -> Option<[&'c Method<'d>; 2]> {
        let on_object = |name: &str| {
            let method = self.collection.method(&[name])?;
            let owner = Template::parse(method.path.strip_suffix(name)?.strip_suffix([':', '/'])?)?;
            (owner.key() == Template::parse(self.get.path)?.key()).then_some(method)
        };
        Some([on_object("getIamPolicy")?, on_object("setIamPolicy")?])
    }
}

/// What Google's design guide says of top-level fields with these names, whether or not they are marked.
fn apply_conventions(field: &mut Field) {
    match (field.name.as_str(), field.kind()) {
        ("etag" | "createTime" | "updateTime" | "selfLink" | "uid", FieldType::String)
            if !field.required.is_true() =>
        {
            field.make_output()
        }
        ("fingerprint", FieldType::String) => {
            field.make_output();
            field.r#type = given(FieldType::Fingerprint);
        }
        ("labels", FieldType::KeyValuePairs)
            if !field.output.is_true() && !field.input_only.is_true() =>
        {
            field.r#type = given(FieldType::KeyValueLabels);
            field.default_from_api = Flag::ABSENT;
            field.required = Flag::ABSENT;
        }
        ("annotations", FieldType::KeyValuePairs)
            if !field.output.is_true() && !field.input_only.is_true() =>
        {
            field.r#type = given(FieldType::KeyValueAnnotations);
            field.default_from_api = Flag::ABSENT;
            field.required = Flag::ABSENT;
        }
        _ => {}
    }
}

/// `kiln` for `kilns/{kilnsId}`, the form in which Google numbers the segments of a full name.
fn parent_name(Placeholder { name, collection }: Placeholder) -> String {
    match collection {
        Some("projects") => "project".to_owned(),
        Some(collection)
            if name
                .strip_prefix(collection)
                .is_some_and(|rest| rest.starts_with("Id")) =>
        {
            names::singular(collection)
        }
        None if name.starts_with('v') && name.ends_with("Id") => "parent_type".to_owned(),
        None if name.starts_with('v') && name.ends_with("Id1") => "parent_id".to_owned(),
        _ => names::identifier(name),
    }
}

/// A property that only repeats the parameter gives way to it.
fn query_parameter(
    key: &str,
    shape: &Shape,
    scope: &mut Scope,
    properties: &mut Vec<Field>,
) -> Field {
    properties.retain(|field| *field.name != key);
    let description = shape
        .description
        .map_or_else(|| format!("The {}.", names::in_words(key)), tidy);
    scope.forget(key);
    let name = scope.claim_parameter(&query_place(key), key, &names::identifier(key));
    Field {
        sensitive: Flag::when(secrets::is_parameter(key, shape)),
        ..Field::parameter(&spelling(key, &name), FieldType::String, description)
    }
}

fn iam_policy(
    get: &Method,
    set: &Method,
    self_link: &str,
    attribute: String,
) -> Result<Box<IamPolicy>, Refusal> {
    let conditions = if get
        .request()
        .is_some_and(|body| body.properties.contains_key("options"))
    {
        Some(IamConditionsRequestType::RequestBody)
    } else if get.takes("options.requestedPolicyVersion") {
        Some(IamConditionsRequestType::QueryParamNested)
    } else {
        get.takes("optionsRequestedPolicyVersion")
            .then_some(IamConditionsRequestType::QueryParam)
    };
    let is_custom_method = get.path.ends_with(":getIamPolicy");
    Ok(Box::new(IamPolicy {
        method_name_separator: given(if is_custom_method { ":" } else { "/" }),
        fetch_iam_policy_verb: verb_unless(Some(get.verb), "GET")?,
        set_iam_policy_verb: verb_unless(Some(set.verb), "POST")?,
        // The second form lets the attribute hold a bare id, with the parents in attributes of their own.
        import_format: texts([self_link.to_owned(), placeholder(&attribute)]),
        parent_resource_attribute: given(attribute),
        iam_conditions_request_type: conditions.and_then(given),
        ..IamPolicy::default()
    }))
}
