//! Lists, as Google's APIs page them.

use tfsmith_rest::{Method, Operation, Paging};

/// How every list continues.
pub const PAGING: Paging = Paging::Token {
    parameter: "pageToken",
    next: "nextPageToken",
};

/// The operation that lists a collection, for [`Context::list`](tfsmith_rest::Context::list).
pub const fn listing(url: &'static str) -> Operation {
    Operation {
        paging: PAGING,
        ..Operation::new(Method::Get, url)
    }
}
