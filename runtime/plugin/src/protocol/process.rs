//! The life of a plugin process: handshake, serving, signals and exit.

use std::env;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

use super::grpc::{Handler, Router};
use super::listener::Listener;
use super::tls::Tls;
use crate::log;

/// Not a secret: it only tells a start by Terraform from one by hand.
const MAGIC_COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
const PROTOCOL_VERSION: &str = "5";
const HANDLER_STACK_BYTES: usize = 8 << 20;
/// How long the reply to Shutdown may take to leave.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(500);

/// Serves `handler` until Terraform ends the process.
pub fn run(handler: Arc<dyn Handler>) -> ExitCode {
    if !env::var("TF_PLUGIN_MAGIC_COOKIE").is_ok_and(|cookie| cookie == MAGIC_COOKIE) {
        eprintln!(
            "This program is a Terraform provider plugin, and does nothing when run by hand.\n\
             Terraform or OpenTofu starts it when a configuration uses the provider."
        );
        return ExitCode::FAILURE;
    }
    log::start();
    match run_to_end(handler) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Terraform shows a first line that is no handshake, and hides stderr.
            println!("The provider cannot start: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run_to_end(handler: Arc<dyn Handler>) -> Result<()> {
    if let Ok(offered) = env::var("PLUGIN_PROTOCOL_VERSIONS") {
        ensure!(
            offered
                .split(',')
                .any(|version| version == PROTOCOL_VERSION),
            "it speaks plugin protocol {PROTOCOL_VERSION}, and the client offers {offered}"
        );
    }
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .thread_stack_size(HANDLER_STACK_BYTES)
        .build()?;
    let outcome = runtime.block_on(serve(handler));
    runtime.shutdown_background();
    outcome
}

async fn serve(handler: Arc<dyn Handler>) -> Result<()> {
    // Terraform sends no certificate when TF_DISABLE_PLUGIN_TLS is set.
    let tls = match env::var("PLUGIN_CLIENT_CERT") {
        Ok(pem) if !pem.is_empty() => Some(Tls::for_client(&pem)?),
        _ => None,
    };
    let _interrupts = ignore_interrupts()?;
    let listener = Listener::bind().await?;
    let shutdown = CancellationToken::new();
    #[cfg(unix)]
    tokio::spawn(end_with_parent(shutdown.clone()));
    announce(&listener, tls.as_ref()).context("cannot write the handshake")?;

    let router = Router {
        handler,
        shutdown: shutdown.clone(),
    };
    let mut connections = JoinSet::new();
    while let Some(stream) = shutdown.run_until_cancelled(listener.accept()).await {
        let acceptor = tls.as_ref().map(|tls| tls.acceptor.clone());
        let connection = connect(stream?, acceptor, router.clone());
        connections.spawn(async {
            if let Err(error) = connection.await {
                tracing::debug!("a connection ended: {error:#}");
            }
        });
    }
    if tokio::time::timeout(SHUTDOWN_GRACE, connections.join_all())
        .await
        .is_err()
    {
        tracing::debug!("ending with a connection still open");
    }
    Ok(())
}

async fn connect(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    acceptor: Option<TlsAcceptor>,
    router: Router,
) -> Result<()> {
    match acceptor {
        Some(acceptor) => router.serve(acceptor.accept(stream).await?).await?,
        None => router.serve(stream).await?,
    }
    Ok(())
}

fn announce(listener: &Listener, tls: Option<&Tls>) -> io::Result<()> {
    let certificate = tls
        .map(|tls| BASE64_STANDARD_NO_PAD.encode(&tls.certificate))
        .unwrap_or_default();
    let (network, address) = (Listener::NETWORK, &listener.address);
    let mut stdout = io::stdout().lock();
    writeln!(
        stdout,
        "1|{PROTOCOL_VERSION}|{network}|{address}|grpc|{certificate}"
    )?;
    stdout.flush()
}

/// Ctrl-C reaches the whole process group. Terraform follows it with Stop, and then waits for the
/// state of each apply in flight.
fn ignore_interrupts() -> io::Result<impl Sized> {
    #[cfg(unix)]
    return tokio::signal::unix::signal(tokio::signal::unix::SignalKind::interrupt());
    #[cfg(not(unix))]
    return tokio::signal::windows::ctrl_c();
}

/// A Terraform that is killed sends no Shutdown.
#[cfg(unix)]
async fn end_with_parent(shutdown: CancellationToken) {
    use std::os::unix::process::parent_id;

    let parent = parent_id();
    while parent_id() == parent {
        tokio::time::sleep(Duration::from_secs(2)).await;
    }
    shutdown.cancel();
}
