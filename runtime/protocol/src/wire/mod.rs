//! Versions 5 and 6 of the protocol: the calls of a [`Provider`](crate::Provider) as messages.

mod client;
pub mod convert;
pub mod messages;
mod method;
pub mod schema;
mod server;

pub use client::Client;
pub use method::{Method, Version};
pub use server::Server;
