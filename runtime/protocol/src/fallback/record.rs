//! What a program knows of its fallback.

use prost::Message;

use super::program::Program;
use crate::Subject;
use crate::wire::messages as wire;

#[derive(Message)]
pub struct Record {
    /// The fallback's version of the protocol. Both sides speak it, so that messages pass unchanged.
    #[prost(uint32, tag = 1)]
    pub version: u32,
    #[prost(message, required, tag = 2)]
    pub program: Program,
    /// The schema of the fallback's own provider block.
    #[prost(message, required, tag = 3)]
    pub settings: wire::Schema,
    /// Whether the fallback works without being asked for its schemas first.
    #[prost(bool, tag = 4)]
    pub schema_optional: bool,
    /// The types that we serve, as a [`Subject`] shows them, in order.
    #[prost(string, repeated, tag = 5)]
    pub served: Vec<String>,
    /// The resources among them that the fallback does not have.
    #[prost(string, repeated, tag = 6)]
    pub new_resources: Vec<String>,
}

impl Record {
    pub fn serves(&self, subject: Subject) -> bool {
        self.served.binary_search(&subject.to_string()).is_ok()
    }
}
