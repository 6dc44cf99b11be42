//! Exact typing.

mod property;
