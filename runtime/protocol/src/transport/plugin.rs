//! A plugin as its client sees it: started, called and ended.

use std::io::Write;
use std::net::SocketAddr;
use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tonic::{Code, Status};

use super::connection::Connection;
use super::handshake::{self, Handshake};
use super::process::Process;
use super::tls::{self, Credentials};
use super::{Endpoint, SHUTDOWN, stdio};
use crate::Emit;

/// How long a plugin may take to start.
const START: Duration = Duration::from_secs(60);
/// How long it may take to end when asked. Terraform gives this process two seconds.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(1);
/// How long it may take to end once it has hung up.
const END: Duration = Duration::from_secs(2);

pub struct Plugin {
    /// The version of the protocol that it chose.
    pub version: u32,
    name: String,
    connection: Arc<Connection>,
    process: Process,
    /// Holds the socket, which a plugin that dies leaves behind.
    _folder: TempDir,
}

impl Plugin {
    pub fn launch(
        mut command: Command,
        versions: &[u32],
        log: impl Write + Send + 'static,
    ) -> Result<Self> {
        let name = command.get_program().display().to_string();
        let folder = socket_folder().context("cannot make a folder for a provider's socket")?;
        let credentials = Credentials::generate()?;
        command
            .env(handshake::COOKIE_VARIABLE, handshake::COOKIE)
            .env(handshake::VERSIONS_VARIABLE, joined(versions, ","))
            .env(handshake::CERTIFICATE_VARIABLE, credentials.pem())
            .env(handshake::SOCKET_FOLDER_VARIABLE, folder.path())
            // What this process's own client asked of it is not asked of the plugin.
            .env_remove("PLUGIN_MULTIPLEX_GRPC");
        let (process, first_line) = Process::spawn(&mut command, log)
            .with_context(|| format!("cannot start the provider {name}"))?;
        let handshake = await_handshake(&process, &first_line, versions)
            .with_context(|| format!("{name} does not start as a Terraform provider"))?;
        let version = handshake.version;
        let connection = connect(handshake, credentials)
            .map(Arc::new)
            .with_context(|| format!("cannot connect to the provider {name}"))?;

        let (source, log) = (Arc::clone(&connection), process.log.clone());
        thread::spawn(move || stdio::relay(&*source, |text| log.write(text)));
        Ok(Self {
            version,
            name,
            connection,
            process,
            _folder: folder,
        })
    }

    /// Where a call failed because the plugin died, says so in place of how the connection broke.
    fn explain(&self, status: Status) -> Status {
        let is_refusal = matches!(status.code(), Code::Unimplemented | Code::InvalidArgument);
        if !is_refusal && let Some(exit) = self.process.exit(END) {
            let cause = after_colon(self.process.log.crash());
            return Status::unavailable(format!("the provider {} died ({exit}){cause}", self.name));
        }
        status
    }
}

impl Endpoint for Plugin {
    fn call(&self, path: &str, request: &[u8]) -> Result<Vec<u8>, Status> {
        (self.connection.call(path, request)).map_err(|status| self.explain(status))
    }

    fn stream(&self, path: &str, request: &[u8], emit: Emit<Vec<u8>>) -> Result<(), Status> {
        (self.connection.stream(path, request, emit)).map_err(|status| self.explain(status))
    }

    /// One that does not end when asked is killed.
    fn close(&self) {
        self.connection.notify(SHUTDOWN);
        self.process.exit(SHUTDOWN_GRACE);
        self.process.kill();
    }

    fn has_ended(&self) -> bool {
        self.process.exit(Duration::ZERO).is_some()
    }
}

impl Drop for Plugin {
    fn drop(&mut self) {
        self.close();
    }
}

/// A socket's path has a limit near 100 bytes, and the plugin would fit in it without this folder.
fn socket_folder() -> std::io::Result<TempDir> {
    const LONGEST_PARENT: usize = 64;

    match handshake::socket_parent() {
        parent if cfg!(unix) && parent.as_os_str().len() > LONGEST_PARENT => {
            TempDir::new_in("/tmp")
        }
        parent => TempDir::new_in(parent),
    }
}

fn await_handshake(
    process: &Process,
    line: &Receiver<String>,
    versions: &[u32],
) -> Result<Handshake> {
    let handshake = match line.recv_timeout(START) {
        Ok(line) => Handshake::parse(line.trim())?,
        Err(RecvTimeoutError::Timeout) => bail!("it printed no handshake within {START:?}"),
        Err(RecvTimeoutError::Disconnected) => {
            let exit = process.exit(END).context("it closed its output")?;
            let cause = after_colon(process.log.crash().or(process.log.first_line()));
            bail!("it ended ({exit}) with no handshake{cause}");
        }
    };
    ensure!(
        versions.contains(&handshake.version),
        "it speaks plugin protocol {}, and not {}",
        handshake.version,
        joined(versions, " or ")
    );
    ensure!(!handshake.certificate.is_empty(), "it offers no TLS");
    Ok(handshake)
}

fn connect(handshake: Handshake, credentials: Credentials) -> Result<Connection> {
    let tls = credentials.connector(handshake.certificate.into())?;
    let address = handshake.address;
    match handshake.network.as_str() {
        #[cfg(unix)]
        "unix" => secure(tls, tokio::net::UnixStream::connect(address)),
        "tcp" => {
            let parsed = address.parse::<SocketAddr>().ok();
            let local = (parsed.filter(|address| address.ip().is_loopback()))
                .with_context(|| format!("it listens on {address:?}, which is not on loopback"))?;
            secure(tls, async move {
                let stream = TcpStream::connect(local).await?;
                stream.set_nodelay(true).map(|()| stream)
            })
        }
        other => bail!("it listens on a network of the unknown kind {other:?}"),
    }
}

fn secure<S: AsyncRead + AsyncWrite + Unpin + Send + 'static>(
    tls: TlsConnector,
    socket: impl Future<Output = std::io::Result<S>>,
) -> Result<Connection> {
    Connection::open(async {
        let stream = tls.connect(tls::HOST.try_into()?, socket.await?);
        let stream = tokio::time::timeout(START, stream).await;
        Ok(stream.context("it does not answer")??)
    })
}

fn after_colon(text: Option<String>) -> String {
    text.map(|text| format!(": {text}")).unwrap_or_default()
}

fn joined(versions: &[u32], separator: &str) -> String {
    Vec::from_iter(versions.iter().map(u32::to_string)).join(separator)
}
