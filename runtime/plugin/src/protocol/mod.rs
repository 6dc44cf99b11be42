//! Terraform's plugin protocol, version 5. Nothing outside this module knows of it.

mod calls;
mod convert;
mod grpc;
mod listener;
mod messages;
mod msgpack;
mod process;
mod schema;
mod tls;

use std::process::ExitCode;
use std::sync::Arc;

use crate::Service;

pub(crate) fn serve<C: Send + Sync + 'static>(service: Service<C>) -> ExitCode {
    process::run(Arc::new(calls::Calls(service)))
}
