//! Where the server listens: a Unix socket that only its user can open, or loopback TCP on Windows.

pub use platform::Listener;

#[cfg(unix)]
mod platform {
    use std::fs::{self, Permissions};
    use std::io;
    use std::os::unix::fs::PermissionsExt;

    use anyhow::{Context, Result};
    use tempfile::TempPath;
    use tokio::net::{UnixListener, UnixSocket, UnixStream};

    use crate::transport::handshake::socket_parent;

    const BACKLOG: u32 = 128;

    pub struct Listener {
        socket: UnixListener,
        pub address: String,
        _path: TempPath,
    }

    impl Listener {
        pub const NETWORK: &str = "unix";

        /// Nobody can connect until it listens, so it needs no private folder, which would take
        /// a tenth of a start.
        pub async fn bind() -> Result<Self> {
            let folder = socket_parent();
            let bound = tempfile::Builder::new()
                .prefix("plugin")
                .make_in(&folder, |path| {
                    let socket = UnixSocket::new_stream()?;
                    socket.bind(path)?;
                    Ok(socket)
                });
            let (socket, path) = bound
                .with_context(|| {
                    format!(
                        "cannot listen in {}; set TMPDIR to another folder",
                        folder.display()
                    )
                })?
                .into_parts();
            fs::set_permissions(&path, Permissions::from_mode(0o600))?;
            Ok(Self {
                socket: socket.listen(BACKLOG)?,
                address: path.display().to_string(),
                _path: path,
            })
        }

        pub async fn accept(&self) -> io::Result<UnixStream> {
            Ok(self.socket.accept().await?.0)
        }
    }

    #[tokio::test]
    async fn the_socket_is_private_and_goes_with_the_listener() {
        let listener = Listener::bind().await.unwrap();
        let address = listener.address.clone();
        assert_eq!(
            fs::metadata(&address).unwrap().permissions().mode() & 0o777,
            0o600
        );
        UnixStream::connect(&address).await.unwrap();
        drop(listener);
        assert!(!fs::exists(address).unwrap());
    }
}

#[cfg(not(unix))]
mod platform {
    use std::io::{self, ErrorKind};
    use std::net::Ipv4Addr;

    use anyhow::{Context, Result};
    use tokio::net::{TcpListener, TcpStream};

    /// Any program may try this port and leave, which must not end an apply.
    const PEER_LEFT: [ErrorKind; 3] = [
        ErrorKind::ConnectionAborted,
        ErrorKind::ConnectionReset,
        ErrorKind::NotConnected,
    ];

    pub struct Listener {
        socket: TcpListener,
        pub address: String,
    }

    impl Listener {
        pub const NETWORK: &str = "tcp";

        pub async fn bind() -> Result<Self> {
            let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
                .await
                .context("cannot listen on loopback")?;
            let address = socket.local_addr()?.to_string();
            Ok(Self { socket, address })
        }

        pub async fn accept(&self) -> io::Result<TcpStream> {
            loop {
                match self.socket.accept().await {
                    Ok((stream, _)) => {
                        // It only saves time, and fails if the peer has left.
                        let _ = stream.set_nodelay(true);
                        return Ok(stream);
                    }
                    Err(error) if PEER_LEFT.contains(&error.kind()) => {}
                    Err(error) => return Err(error),
                }
            }
        }
    }
}
