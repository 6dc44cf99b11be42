//! The choices that several kinds of mapping share.

use super::declare::choice;

choice! {
    /// Ordered from the most to the least stable.
    Version("version") {
        Ga = "ga",
        Beta = "beta",
        Nightly = "nightly",
        Alpha = "alpha",
        Private = "private",
        Internal = "internal",
    }
}

choice! {
    /// `NOOP` marks a field whose change sends no request of its own.
    Verb("verb") {
        Get = "GET",
        Post = "POST",
        Put = "PUT",
        Patch = "PATCH",
        Delete = "DELETE",
        Noop = "NOOP",
    }
}
