//! One request of a resource.

use proc_macro2::TokenStream;
use quote::quote;

use super::syntax::{count, given, hook, some, variant};
use crate::ir::{Encoding, Operation, Paging, Wait};

pub(super) fn operation(operation: &Operation) -> TokenStream {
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
    let method = variant("Method", method);
    let plain = quote!(Operation::new(#method, #url));
    let encoding = (*encoding != Encoding::Json).then(|| variant("Encoding", encoding));
    let more = given(&[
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
        quote!(Operation { #more ..#plain })
    }
}

fn pages(paging: &Paging) -> Option<TokenStream> {
    Some(match paging {
        Paging::None => return None,
        Paging::Number { parameter, first } => {
            let first = count(*first);
            quote!(Paging::Number { parameter: #parameter, first: #first })
        }
        Paging::Offset { parameter } => quote!(Paging::Offset { parameter: #parameter }),
        Paging::Token { parameter, next } => {
            quote!(Paging::Token { parameter: #parameter, next: #next })
        }
        Paging::Url { next } => quote!(Paging::Url { next: #next }),
    })
}

fn waiting(wait: &Wait) -> TokenStream {
    match wait {
        Wait::Job {
            waiter,
            gives_object,
        } => {
            let waiter = hook(waiter);
            quote!(Wait::Job(Job { waiter: #waiter, gives_object: #gives_object }))
        }
        Wait::Poll {
            check,
            occurrences,
            ignore_failure,
        } => {
            let (check, occurrences) = (hook(check), count(*occurrences));
            quote!(Wait::Poll(Poll { check: #check, occurrences: #occurrences, ignore_failure: #ignore_failure }))
        }
    }
}
