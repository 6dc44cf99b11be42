//! The engine, driven as Terraform drives it, against servers on loopback.

mod convert;
mod exact;
mod faults;
mod gone;
mod harness;
mod hooks;
mod learned;
mod lifecycle;
mod nested;
mod operations;
mod policy;
mod server;
mod templates;
mod time;
mod transport;
mod values;
mod waits;
