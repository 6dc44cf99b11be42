//! The life of a plugin process: handshake, serving, signals and exit.

use std::env;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

use super::handshake::{self, Handshake};
use super::listener::Listener;
use super::router::Router;
use super::tls::{self, Credentials};
use super::{Handler, StoredReplies};
use crate::stack;

/// How long the reply to Shutdown may take to leave.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(500);

/// What a plugin answers with.
pub struct Served {
    /// Of the provider's protocol.
    pub version: u32,
    pub handler: Arc<dyn Handler>,
    /// The handler gets none of these calls.
    pub stored: StoredReplies,
}

/// Serves what `start` gives, until Terraform ends the process.
pub fn serve(start: impl FnOnce() -> Result<Served>) -> ExitCode {
    if !env::var(handshake::COOKIE_VARIABLE).is_ok_and(|cookie| cookie == handshake::COOKIE) {
        eprintln!(
            "This program is a Terraform provider plugin, and does nothing when run by hand.\n\
             Terraform or OpenTofu starts it when a configuration uses the provider."
        );
        return ExitCode::FAILURE;
    }
    match start().and_then(run_to_end) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Terraform shows a first line that is no handshake, and hides stderr.
            println!("The provider cannot start: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run_to_end(served: Served) -> Result<()> {
    let (version, handler) = (served.version, Arc::clone(&served.handler));
    if let Ok(offered) = env::var(handshake::VERSIONS_VARIABLE) {
        ensure!(
            offered.split(',').any(|offer| offer.parse() == Ok(version)),
            "it speaks plugin protocol {version}, and the client offers {offered}"
        );
    }
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .thread_stack_size(stack::BYTES)
        .build()?;
    let outcome = runtime.block_on(listen(served));
    handler.close();
    runtime.shutdown_background();
    outcome
}

async fn listen(served: Served) -> Result<()> {
    // Terraform sends no certificate when TF_DISABLE_PLUGIN_TLS is set.
    let (certificate, acceptor) = match env::var(handshake::CERTIFICATE_VARIABLE) {
        Ok(pem) if !pem.is_empty() => {
            let own = Credentials::generate()?;
            let client = tls::from_pem(&pem)?;
            (own.certificate.to_vec(), Some(own.acceptor(client)?))
        }
        _ => (Vec::new(), None),
    };
    let _interrupts = ignore_interrupts()?;
    let listener = Listener::bind().await?;
    let shutdown = CancellationToken::new();
    #[cfg(unix)]
    tokio::spawn(end_with_parent(shutdown.clone()));
    let handshake = Handshake {
        version: served.version,
        network: Listener::NETWORK.to_owned(),
        address: listener.address.clone(),
        certificate,
    };
    announce(&handshake).context("cannot write the handshake")?;

    let router = Router {
        handler: served.handler,
        stored: Arc::new(served.stored),
        shutdown: shutdown.clone(),
    };
    let mut connections = JoinSet::new();
    while let Some(stream) = shutdown.run_until_cancelled(listener.accept()).await {
        let connection = connect(stream?, acceptor.clone(), router.clone());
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

fn announce(handshake: &Handshake) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{handshake}")?;
    stdout.flush()
}

/// Ctrl-C reaches the whole process group. Terraform follows it with Stop, and then waits for the
/// state of each apply in flight.
fn ignore_interrupts() -> io::Result<impl Sized> {
    #[cfg(unix)]
    return tokio::signal::unix::signal(tokio::signal::unix::SignalKind::interrupt());
    // Terraform takes Ctrl-Break for Ctrl-C.
    #[cfg(not(unix))]
    return Ok((
        tokio::signal::windows::ctrl_c()?,
        tokio::signal::windows::ctrl_break()?,
    ));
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
