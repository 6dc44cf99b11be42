//! The engine, driven as Terraform drives it, against servers on loopback.

mod convert;
mod faults;
mod harness;
mod hooks;
mod lifecycle;
mod nested;
mod server;
mod templates;
mod transport;
mod waits;
