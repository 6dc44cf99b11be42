//! What follows a write before the object is ready.

use super::bodies;
use super::context::Context;
use super::keys::text;
use crate::definition::{self as def, Action, AsyncType};
use crate::ir::{self, Argument, Method, Signature, Wait};

/// A request that sends the object, or a part of it.
pub(super) fn write(
    cx: &mut Context,
    method: Method,
    url: String,
    action: Action,
) -> ir::Operation {
    let (encoding, media_type) = bodies::encoding(cx.definition, text(&cx.definition.content_type));
    ir::Operation {
        encoding,
        media_type,
        request_wrapper: text(&cx.definition.request_wrapper),
        response_wrapper: text(&cx.definition.response_wrapper),
        wait: after(cx, action),
        ..ir::Operation::new(method, url)
    }
}

pub(super) fn declared<'a>(cx: &Context<'a>) -> Option<&'a def::Async> {
    cx.definition
        .r#async
        .as_ref()
        .or(cx.scope.definition.r#async.as_ref())
}

pub(super) fn after(cx: &mut Context, action: Action) -> Option<Wait> {
    let waiting = declared(cx).filter(|waiting| {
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
            waiter: waiter(cx, waiting)?,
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
        true => cx.built_in(standard, Vec::new(), Signature::Check, waiting.span),
        false => cx.hook(named, Signature::Check),
    };
    Some(Wait::Poll {
        check: check?,
        occurrences: waiting.target_occurrences.unwrap_or(1).max(1),
        ignore_failure: waiting.suppress_error.is_true(),
    })
}

/// A product has one waiter. Its first `autogen_async` resource, if any, says where operations are.
fn waiter(cx: &mut Context, waiting: &def::Async) -> Option<ir::Hook> {
    let product = cx.scope.definition;
    let named = waiting
        .operation
        .as_ref()
        .map(|operation| &operation.waiter);
    let own = (named.filter(|named| !named.is_empty()))
        .unwrap_or(&cx.scope.loaded.upstream.operation_waiter);
    if named.is_none_or(|named| named.is_empty()) {
        cx.binder.stand_for_waiter(waiting.span);
    }
    if !own.is_empty() {
        return cx.hook(own, Signature::Waiter);
    }
    if let Some(retry) = product.operation_retry.first() {
        cx.binder.lacks(
            retry,
            "name a hook that waits and retries as `operation_waiter` in upstream.yaml",
        );
    }
    let model = product
        .resources
        .iter()
        .filter(|resource| resource.autogen_async.is_true())
        .min_by_key(|resource| &resource.name.value);
    let model = model.and_then(|resource| resource.r#async.as_ref().or(product.r#async.as_ref()));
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
    cx.built_in(
        "wait_for_operation",
        vec![Argument::String(url)],
        Signature::Waiter,
        waiting.span,
    )
}
