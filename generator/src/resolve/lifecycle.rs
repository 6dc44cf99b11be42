//! A resource's URLs, and what follows each write.

use super::context::Context;
use super::keys::{method, self_link, text};
use super::names::snake_case;
use super::{bodies, defaults, id, imports, injected, plain, progress, update, waiting};
use crate::definition::{self as def, Action};
use crate::diagnostic::Spanned;
use crate::ir::{self, Field, Method, Presence, Reading, Template};

pub(super) fn resolve(cx: &mut Context, fields: &[Field]) -> ir::Lifecycle {
    let definition = cx.definition;
    check_templates(cx, fields);
    bodies::check(cx, fields);
    let self_link = self_link(definition);
    let id = Template::parse(&text(&definition.id_format).unwrap_or_else(|| self_link.clone()));
    id::check(cx, &id, fields);
    imports::check_identity(cx, fields);
    let read = (!definition.exclude_read.is_true()).then(|| {
        let url = plain::list_url(cx).unwrap_or_else(|| self_link.clone())
            + &text(&definition.read_query_params).unwrap_or_default();
        let paging = definition
            .list
            .as_ref()
            .and_then(|list| list.paging.as_ref());
        let read = ir::Operation {
            response_wrapper: text(&definition.response_wrapper),
            paging: plain::paging(cx, paging).unwrap_or_default(),
            ..ir::Operation::new(method(definition.read_verb, Method::Get), url)
        };
        bodies::enveloped(read, &None, &definition.read_reply)
    });
    let is_read_only = definition.data_source_only.is_true();
    let delete = (!definition.exclude_delete.is_true() && !is_read_only).then(|| {
        let url = text(&definition.delete_url).unwrap_or_else(|| self_link.clone());
        let method = method(definition.delete_verb, Method::Delete);
        match definition.delete_body {
            Some(_) => bodies::enveloped(
                waiting::write(cx, method, url, Action::Delete),
                &definition.delete_body,
                &None,
            ),
            None => ir::Operation {
                wait: waiting::after(cx, Action::Delete),
                ..ir::Operation::new(method, url)
            },
        }
    });
    let listed = plain::list_query(cx, fields);
    let create = create(cx);
    let (update, changes) = update::main_request(cx, fields)
        .filter(|_| !is_read_only)
        .unzip();
    ir::Lifecycle {
        server: server(cx),
        headers: (definition.headers.iter())
            .map(|(name, value)| (name.clone(), value.value.clone()))
            .collect(),
        creation: creation(cx),
        shown_once: shown_once(cx, fields),
        task: progress::task(definition),
        readiness: progress::readiness(definition),
        gone_when: progress::gone_when(definition),
        import_forms: if definition.exclude_import.is_true() {
            Vec::new()
        } else {
            imports::forms_of_resource(cx, true)
        },
        lock: text(&definition.mutex).map(|lock| Template::parse(&lock)),
        defaulted: defaults::defaulted(cx),
        short_names: definition.legacy_long_form_project.is_true(),
        spares_owner: definition.bills_project.get() == Some(false),
        deletion_policy: injected::deletion_policy(cx),
        always_updates: definition.bypass_clientside_update_check.is_true(),
        from_reply: from_reply(&id, &self_link, listed.as_ref(), fields),
        deferred: deferred(cx, fields),
        taint_on_failure: definition.taint_resource_on_failed_create.is_true(),
        null_when_gone: definition.null_when_gone.is_true(),
        not_found_body: definition.not_found_body.map(|body| match body.value {
            def::NotFoundBody::Json => ir::NotFoundBody::Json,
            def::NotFoundBody::Any => ir::NotFoundBody::Any,
        }),
        field_updates: update::field_updates(cx, fields),
        nested: listed.or_else(|| nested_query(cx, fields)),
        id,
        own_id: None,
        create,
        read,
        update,
        changes,
        delete,
    }
}

fn create(cx: &mut Context) -> ir::Operation {
    let definition = cx.definition;
    let method = method(definition.create_verb, Method::Post);
    let collection = text(&definition.base_url).filter(|_| method == Method::Post);
    let url = text(&definition.create_url)
        .or(collection)
        .unwrap_or_else(|| self_link(definition));
    let create = waiting::write(cx, method, url, Action::Create);
    bodies::enveloped(create, &definition.create_body, &definition.create_reply)
}

fn server(cx: &mut Context) -> Option<String> {
    let (name, known) = (cx.definition.server.as_ref()?, &cx.scope.definition.servers);
    if !known.contains_key(name.as_str()) {
        let message = format!("the product's `servers` have no `{name}`");
        (cx.diagnostics.error(name.span, message)).suggest(name, known.keys());
    }
    Some(name.value.clone())
}

fn creation(cx: &mut Context) -> Option<ir::Creation> {
    let definition = cx.definition;
    if !definition.singleton.is_true() {
        return definition.upsert.is_true().then_some(ir::Creation::Upsert);
    }
    if definition.immutable.is_true() {
        let message = "a singleton is created by its update, so it cannot be `immutable`";
        cx.diagnostics.error(definition.singleton.span(), message);
    }
    Some(ir::Creation::Singleton)
}

fn shown_once(cx: &mut Context, fields: &[Field]) -> Vec<String> {
    let mut paths = Vec::new();
    for field in fields {
        if let Some(&origin) = cx.origins.get(&field.name) {
            paths.extend(shown_once_in(cx, field, origin));
        }
    }
    paths
}

/// The paths of a field and of those in its single objects, as far as they are `shown_once`.
fn shown_once_in(cx: &mut Context, field: &Field, origin: &def::Field) -> Vec<String> {
    if origin.shown_once.is_true() {
        if field.presence != Presence::Computed || !matches!(field.read, Reading::Reply { .. }) {
            let message = "only an `output` that is read can be `shown_once`";
            cx.diagnostics.error(origin.shown_once.span(), message);
        }
        return vec![field.name.clone()];
    }
    let ir::Kind::Object { fields } = &field.kind else {
        return Vec::new();
    };
    let with_origin = |child: &'_ Field| {
        origin
            .properties
            .iter()
            .find(|own| snake_case(&own.name) == child.name)
    };
    let below = fields
        .iter()
        .filter_map(|child| Some(shown_once_in(cx, child, with_origin(child)?)));
    below
        .flatten()
        .map(|path| format!("{}.0.{path}", field.name))
        .collect()
}

/// The attributes that a create leaves to the update after it.
fn deferred(cx: &mut Context, fields: &[Field]) -> Vec<String> {
    let mut deferred = Vec::new();
    for field in fields {
        let origin = cx.origins.get(&field.name);
        let Some(origin) = origin.filter(|origin| origin.update_only.is_true()) else {
            continue;
        };
        if field.force_new {
            let message = format!(
                "`{}` is `update_only`, but it is never updated",
                origin.name
            );
            cx.diagnostics
                .error(origin.update_only.span(), message)
                .help("it or its resource is `immutable`");
        }
        deferred.push(field.name.clone());
    }
    deferred
}

fn nested_query(cx: &mut Context, fields: &[Field]) -> Option<ir::NestedQuery> {
    let definition = cx.definition;
    let query = definition.nested_query.as_ref()?;
    let default = [Spanned::new("name".to_owned(), query.span)];
    let identity: &[_] = if definition.identity.is_empty() {
        &default
    } else {
        &definition.identity
    };
    if query.is_list_of_ids.is_true() && identity.len() != 1 {
        cx.diagnostics.error(
            query.is_list_of_ids.span(),
            "a list of ids needs exactly one `identity` field",
        );
    }
    Some(ir::NestedQuery {
        keys: query.keys.iter().map(|key| key.value.clone()).collect(),
        identity: identity
            .iter()
            .map(|name| cx.attribute_named(name, fields))
            .collect(),
        list_of_ids: query.is_list_of_ids.is_true(),
        item: None,

        modify_by_patch: query.modify_by_patch.is_true(),
        mask: definition.update_mask.is_true(),
        hooks_see_parent: query.modify_by_patch.is_true() && cx.conventions.hooks_see_parent,
    })
}

fn check_templates(cx: &mut Context, fields: &[Field]) {
    let definition = cx.definition;
    let name = &definition.name;
    let urls = [
        &definition.base_url,
        &definition.self_link,
        &definition.create_url,
    ];
    if urls.iter().all(|url| url.is_none()) && definition.custom_code.custom_create.is_empty() {
        cx.diagnostics
            .error(name.span, format!("`{name}` has no `base_url`"))
            .help("give the URL of its collection");
    }
    let reads_one = !definition.data_source_only.is_true() || definition.data_source.is_some();
    let implied = definition.self_link.is_none() && definition.base_url.is_some() && reads_one;
    if implied && ir::attribute_at(fields, "name").is_none() {
        cx.diagnostics
            .warning(
                name.span,
                format!("the URL of one `{name}` ends in `{{{{name}}}}`, but it has no such field"),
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
    let of_fields: Vec<_> = cx
        .declared()
        .filter_map(|field| field.update_url.clone())
        .collect();
    let of_reads = (definition.list.iter().flat_map(|list| &list.url))
        .chain(
            definition
                .list_data_source
                .iter()
                .flat_map(|list| &list.url),
        )
        .chain(&definition.read_query_params);
    for written in own
        .chain(of_reads)
        .chain(&definition.import_format)
        .chain(&of_fields)
    {
        check_template(cx, written, fields);
    }
}

pub(super) fn check_template(cx: &mut Context, written: &Spanned<String>, fields: &[Field]) {
    let template = Template::parse(written);
    if template.has_stray_braces() {
        cx.diagnostics
            .warning(written.span, "these braces make no placeholder")
            .help("write one as `{{name}}`");
    }
    for name in template.names() {
        let is_supplied = name == "id" || cx.conventions.supplies(name);
        if !is_supplied && ir::attribute_at(fields, name).is_none() {
            let known = ir::attributes(fields).into_iter().map(|field| &field.name);
            cx.diagnostics
                .warning(
                    written.span,
                    format!(
                        "`{{{{{name}}}}}` names no field of `{}`",
                        cx.definition.name
                    ),
                )
                .suggest(&snake_case(name), known)
                .help("a placeholder takes a field's name in snake case");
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
