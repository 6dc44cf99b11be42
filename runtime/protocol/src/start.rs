//! What a provider's program does, by its arguments and by what is attached to it.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use prost::Message;

use crate::Provider;
use crate::attached::{Attached, Attachment};
use crate::fallback::{Front, Order, Record};
use crate::transport::{self, Served, StoredReplies};
use crate::wire::{Server, Version};

pub fn run(provider: Arc<dyn Provider>) -> ExitCode {
    let arguments = Vec::from_iter(env::args_os().skip(1).map(PathBuf::from));
    let outcome = match &arguments[..] {
        [flag, copy] if flag == "--attach-schemas" => {
            Attachment::of(&alone(provider)).and_then(|own| own.write_copy(copy))
        }
        [flag, fallback, copy, place @ ..] if flag == "--attach-fallback" => {
            let place = place.first().map(PathBuf::as_path);
            let order = Order {
                fallback,
                copy,
                place,
            };
            order
                .carry_out(&*provider)
                .map(|report| println!("{report}"))
        }
        _ => return transport::serve(|| served(provider)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn alone(provider: Arc<dyn Provider>) -> Server {
    let version = match provider.needs_protocol_6() {
        true => Version::V6,
        false => Version::V5,
    };
    Server { provider, version }
}

fn served(provider: Arc<dyn Provider>) -> Result<Served> {
    let Some(attached) = Attached::to_this_program()? else {
        let server = alone(provider);
        return Ok(Served {
            version: server.version.number(),
            handler: Arc::new(server),
            stored: StoredReplies::new(),
        });
    };
    let (stored, contents) = (attached.replies()?, &attached.contents);
    let version = Version::from_number(contents.version)?;
    Ok(Served {
        version: contents.version,
        handler: match contents.fallback.as_deref() {
            Some(record) => Arc::new(Front::launching(provider, Record::decode(record)?)?),
            None => Arc::new(Server { provider, version }),
        },
        stored,
    })
}
