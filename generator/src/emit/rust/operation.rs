//! One request of a resource.

use syn::Expr;

use super::syntax::{Syntax, always, call, given, hook, some, updated, variant};
use crate::ir::{Encoding, Operation, Paging, Wait};

pub(super) fn operation(operation: &Operation) -> Expr {
    let Operation {
        method,
        url,
        encoding,
        media_type,
        request_wrapper,
        response_wrapper,
        body,
        reply,
        paging,
        wait,
    } = operation;
    let plain = call(
        &["Operation", "new"],
        [variant("Method", method), url.expression()],
    );
    let encoding = (*encoding != Encoding::Json).then(|| variant("Encoding", encoding));
    let more = given([
        ("encoding", encoding),
        ("media_type", some(media_type.as_ref())),
        ("request_wrapper", some(request_wrapper.as_ref())),
        ("response_wrapper", some(response_wrapper.as_ref())),
        ("body", some(body.as_ref())),
        ("reply", some(reply.as_ref())),
        ("paging", pages(paging)),
        ("wait", wait.as_ref().map(waiting)),
    ]);
    if more.is_empty() {
        plain
    } else {
        updated(&["Operation"], more, Some(plain))
    }
}

fn pages(paging: &Paging) -> Option<Expr> {
    let named = |parameter| ("parameter", always(parameter));
    let (variant, fields) = match paging {
        Paging::None => return None,
        Paging::Number { parameter, first } => (
            "Number",
            given([named(parameter), ("first", always(*first))]),
        ),
        Paging::Offset { parameter } => ("Offset", given([named(parameter)])),
        Paging::Token { parameter, next } => {
            ("Token", given([named(parameter), ("next", always(next))]))
        }
        Paging::Url { next } => ("Url", given([("next", always(next))])),
    };
    Some(updated(&["Paging", variant], fields, None))
}

fn waiting(wait: &Wait) -> Expr {
    let (variant, fields) = match wait {
        Wait::Job {
            waiter,
            gives_object,
        } => {
            let fields = [
                ("waiter", always(hook(waiter))),
                ("gives_object", always(*gives_object)),
            ];
            ("Job", given(fields))
        }
        Wait::Poll {
            check,
            occurrences,
            ignore_failure,
        } => {
            let fields = [
                ("check", always(hook(check))),
                ("occurrences", always(*occurrences)),
                ("ignore_failure", always(*ignore_failure)),
            ];
            ("Poll", given(fields))
        }
    };
    call(&["Wait", variant], [updated(&[variant], fields, None)])
}
