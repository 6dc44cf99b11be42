//! What the tests on real servers share.

pub mod server;
pub mod steps;
