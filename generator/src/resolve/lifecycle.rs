//! A resource's URLs, and what follows each write.

use super::names::snake_case;
use super::resource::{Resolver, text};
use crate::definition::{self as def, Action, AsyncType, Verb};
use crate::diagnostic::Spanned;
use crate::ir::{self, Argument, Field, Method, Presence, Reading, Signature, Template, Wait};

impl<'a> Resolver<'a> {
    pub fn lifecycle(&mut self, fields: &[Field]) -> ir::Lifecycle {
        let definition = self.definition;
        self.check_templates(fields);
        let self_link = self_link(definition);
        let id = Template::parse(&text(&definition.id_format).unwrap_or_else(|| self_link.clone()));
        self.check_id(&id, fields);
        self.check_identity(fields);
        let read = (!definition.exclude_read.is_true()).then(|| {
            let url = self.list_url().unwrap_or_else(|| self_link.clone())
                + &text(&definition.read_query_params).unwrap_or_default();
            ir::Operation {
                response_wrapper: text(&definition.response_wrapper),
                paging: self.paging().unwrap_or_default(),
                ..ir::Operation::new(method(definition.read_verb, Method::Get), url)
            }
        });
        let delete = (!definition.exclude_delete.is_true()).then(|| {
            let url = text(&definition.delete_url).unwrap_or_else(|| self_link.clone());
            ir::Operation {
                wait: self.wait(Action::Delete),
                ..ir::Operation::new(method(definition.delete_verb, Method::Delete), url)
            }
        });
        let listed = self.list_query(fields);
        let create = self.create();
        let (update, changes) = self.main_update(fields).unzip();
        ir::Lifecycle {
            import_forms: if definition.exclude_import.is_true() {
                Vec::new()
            } else {
                self.import_forms(true)
            },
            lock: text(&definition.mutex).map(|lock| Template::parse(&lock)),
            defaulted: self.defaulted(),
            short_names: definition.legacy_long_form_project.is_true(),
            deletion_policy: self.deletion_policy(),
            from_reply: from_reply(&id, &self_link, listed.as_ref(), fields),
            deferred: self.deferred(fields),
            taint_on_failure: definition.taint_resource_on_failed_create.is_true(),
            null_when_gone: definition.null_when_gone.is_true(),
            not_found_body: definition.not_found_body.map(|body| match body.value {
                def::NotFoundBody::Json => ir::NotFoundBody::Json,
                def::NotFoundBody::Any => ir::NotFoundBody::Any,
            }),
            field_updates: self.field_updates(fields),
            nested: listed.or_else(|| self.nested_query(fields)),
            id,
            create,
            read,
            update,
            changes,
            delete,
        }
    }

    fn create(&mut self) -> ir::Operation {
        let definition = self.definition;
        let method = method(definition.create_verb, Method::Post);
        let collection = text(&definition.base_url).filter(|_| method == Method::Post);
        let url = text(&definition.create_url)
            .or(collection)
            .unwrap_or_else(|| self_link(definition));
        self.write(method, url, Action::Create)
    }

    /// The attributes that a create leaves to the update after it.
    fn deferred(&mut self, fields: &[Field]) -> Vec<String> {
        let mut deferred = Vec::new();
        for field in fields {
            let origin = self.origins.get(&field.name);
            let Some(origin) = origin.filter(|origin| origin.update_only.is_true()) else {
                continue;
            };
            if field.force_new {
                let message = format!(
                    "`{}` is `update_only`, but it is never updated",
                    origin.name
                );
                self.diagnostics
                    .error(origin.update_only.span(), message)
                    .help("it or its resource is `immutable`");
            }
            deferred.push(field.name.clone());
        }
        deferred
    }

    /// A request that sends the object, or a part of it.
    pub fn write(&mut self, method: Method, url: String, action: Action) -> ir::Operation {
        ir::Operation {
            request_wrapper: text(&self.definition.request_wrapper),
            response_wrapper: text(&self.definition.response_wrapper),
            wait: self.wait(action),
            ..ir::Operation::new(method, url)
        }
    }

    pub fn waiting(&self) -> Option<&'a def::Async> {
        self.definition
            .r#async
            .as_ref()
            .or(self.scope.definition.r#async.as_ref())
    }

    fn wait(&mut self, action: Action) -> Option<Wait> {
        let waiting = self.waiting().filter(|waiting| {
            waiting
                .actions
                .as_ref()
                .is_none_or(|actions| actions.contains(&action))
        })?;
        if waiting
            .r#type
            .is_none_or(|kind| kind.value == AsyncType::OpAsync)
        {
            let gives_object = waiting.result.resource_inside_response.is_true();
            return Some(Wait::Job {
                waiter: self.waiter(waiting)?,
                gives_object,
            });
        }
        let (named, standard) = match action {
            Action::Delete => (
                &waiting.check_response_func_absence,
                "poll_check_for_absence",
            ),
            Action::Create | Action::Update => (
                &waiting.check_response_func_existence,
                "poll_check_for_existence",
            ),
        };
        let check = match named.is_empty() {
            true => self.binder.built_in(
                standard,
                Vec::new(),
                Signature::Check,
                waiting.span,
                self.diagnostics,
            ),
            false => self.binder.one(named, Signature::Check, self.diagnostics),
        };
        Some(Wait::Poll {
            check: check?,
            occurrences: waiting.target_occurrences.unwrap_or(1).max(1),
            ignore_failure: waiting.suppress_error.is_true(),
        })
    }

    /// A product has one waiter. Its first `autogen_async` resource, if any, says where operations are.
    fn waiter(&mut self, waiting: &def::Async) -> Option<ir::Hook> {
        let product = self.scope.definition;
        let named = waiting
            .operation
            .as_ref()
            .map(|operation| &operation.waiter);
        let own = (named.filter(|named| !named.is_empty()))
            .unwrap_or(&self.scope.loaded.upstream.operation_waiter);
        if !own.is_empty() {
            return self.binder.one(own, Signature::Waiter, self.diagnostics);
        }
        if let Some(retry) = product.operation_retry.first() {
            self.binder.lacks(
                retry,
                "name a hook that waits and retries as `operation_waiter` in upstream.yaml",
            );
        }
        let model = product
            .resources
            .iter()
            .filter(|resource| resource.autogen_async.is_true())
            .min_by_key(|resource| &resource.name.value);
        let model =
            model.and_then(|resource| resource.r#async.as_ref().or(product.r#async.as_ref()));
        let url = |waiting: &def::Async| {
            waiting
                .operation
                .as_ref()
                .and_then(|operation| text(&operation.full_url).or(text(&operation.base_url)))
        };
        let url = model
            .and_then(url)
            .or(url(waiting))
            .unwrap_or_else(|| "{{op_id}}".to_owned());
        self.binder.built_in(
            "wait_for_operation",
            vec![Argument::String(url)],
            Signature::Waiter,
            waiting.span,
            self.diagnostics,
        )
    }

    fn nested_query(&mut self, fields: &[Field]) -> Option<ir::NestedQuery> {
        let definition = self.definition;
        let query = definition.nested_query.as_ref()?;
        let default = [Spanned::new("name".to_owned(), query.span)];
        let identity: &[_] = if definition.identity.is_empty() {
            &default
        } else {
            &definition.identity
        };
        if query.is_list_of_ids.is_true() && identity.len() != 1 {
            self.diagnostics.error(
                query.is_list_of_ids.span(),
                "a list of ids needs exactly one `identity` field",
            );
        }
        Some(ir::NestedQuery {
            keys: query.keys.iter().map(|key| key.value.clone()).collect(),
            identity: identity
                .iter()
                .map(|name| self.attribute_named(name, fields))
                .collect(),
            list_of_ids: query.is_list_of_ids.is_true(),
            modify_by_patch: query.modify_by_patch.is_true(),
            mask: definition.update_mask.is_true(),
        })
    }

    pub fn is_provider_default(&self, name: &str) -> bool {
        self.conventions.provider_defaults && matches!(name, "project" | "region" | "zone")
    }

    /// `project`, and `region` or `zone` where it is an unread parameter of the base URL.
    pub fn defaulted(&self) -> Vec<String> {
        let base_url = Template::parse(&text(&self.definition.base_url).unwrap_or_default());
        let is_unread_parameter = |name: &&str| {
            let mut parameters = self.definition.parameters.iter();
            self.is_provider_default(name)
                && base_url.has(name)
                && parameters.any(|field| field.name.value == *name && field.ignore_read.is_true())
        };
        let places = ["region", "zone"].into_iter().filter(is_unread_parameter);
        self.has_project()
            .then_some("project")
            .into_iter()
            .chain(places)
            .map(str::to_owned)
            .collect()
    }

    fn check_templates(&mut self, fields: &[Field]) {
        let definition = self.definition;
        let name = &definition.name;
        let urls = [
            &definition.base_url,
            &definition.self_link,
            &definition.create_url,
        ];
        if urls.iter().all(|url| url.is_none()) && definition.custom_code.custom_create.is_empty() {
            self.diagnostics
                .error(name.span, format!("`{name}` has no `base_url`"))
                .help("give the URL of its collection");
        }
        let implied = definition.self_link.is_none() && definition.base_url.is_some();
        if implied && ir::attribute_at(fields, "name").is_none() {
            self.diagnostics
                .warning(
                    name.span,
                    format!(
                        "the URL of one `{name}` ends in `{{{{name}}}}`, but it has no such field"
                    ),
                )
                .help("give it a `self_link`");
        }
        let def::Resource {
            base_url,
            self_link,
            create_url,
            update_url,
            delete_url,
            id_format,
            mutex,
            ..
        } = definition;
        let own = [
            base_url, self_link, create_url, update_url, delete_url, id_format, mutex,
        ]
        .into_iter()
        .flatten();
        let of_fields: Vec<_> = self
            .declared()
            .filter_map(|field| field.update_url.clone())
            .collect();
        let of_reads = (definition.list.iter().flat_map(|list| &list.url))
            .chain(&definition.read_query_params);
        for written in own
            .chain(of_reads)
            .chain(&definition.import_format)
            .chain(&of_fields)
        {
            self.check_template(written, fields);
        }
    }

    fn check_template(&mut self, written: &Spanned<String>, fields: &[Field]) {
        let template = Template::parse(written);
        if template.has_stray_braces() {
            self.diagnostics
                .warning(written.span, "these braces make no placeholder")
                .help("write one as `{{name}}`");
        }
        for name in template.names() {
            let is_supplied =
                name == "id" || self.is_provider_default(name.trim_start_matches("project_id_or_"));
            if !is_supplied && ir::attribute_at(fields, name).is_none() {
                let known = ir::attributes(fields).into_iter().map(|field| &field.name);
                self.diagnostics
                    .warning(
                        written.span,
                        format!(
                            "`{{{{{name}}}}}` names no field of `{}`",
                            self.definition.name
                        ),
                    )
                    .suggest(&snake_case(name), known)
                    .help("a placeholder takes a field's name in snake case");
            }
        }
    }
}

/// The attributes that find the object, and that the server may give.
fn from_reply(
    id: &Template,
    self_link: &str,
    listed: Option<&ir::NestedQuery>,
    fields: &[Field],
) -> Vec<String> {
    let item = Template::parse(self_link);
    let is_given_by_server = |path: &&str| {
        ir::attribute_at(fields, path).is_some_and(|field| {
            matches!(
                field.presence,
                Presence::Computed | Presence::OptionalComputed
            ) && matches!(field.read, Reading::Reply { .. })
        })
    };
    let picked_by = listed
        .iter()
        .flat_map(|query| &query.identity)
        .map(String::as_str);
    let paths = id
        .names()
        .chain(item.names())
        .chain(picked_by)
        .filter(is_given_by_server);
    let mut from_reply: Vec<_> = paths.map(str::to_owned).collect();
    from_reply.sort();
    from_reply.dedup();
    from_reply
}

/// The URL of one object.
pub(super) fn self_link(resource: &def::Resource) -> String {
    text(&resource.self_link).unwrap_or_else(|| {
        format!(
            "{}/{{{{name}}}}",
            text(&resource.base_url).unwrap_or_default()
        )
    })
}

pub(super) fn method(verb: Option<Spanned<Verb>>, default: Method) -> Method {
    verb.and_then(|verb| verb.method()).unwrap_or(default)
}
