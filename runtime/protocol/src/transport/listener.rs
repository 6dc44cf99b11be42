//! Where the server listens: a Unix socket in a private folder, or loopback TCP on Windows.

pub use platform::Listener;

#[cfg(unix)]
mod platform {
    use std::fs::Permissions;
    use std::io;
    use std::os::unix::fs::PermissionsExt;

    use anyhow::{Context, Result};
    use tempfile::TempDir;
    use tokio::net::{UnixListener, UnixStream};

    use crate::transport::handshake::socket_parent;

    pub struct Listener {
        socket: UnixListener,
        pub address: String,
        _folder: TempDir,
    }

    impl Listener {
        pub const NETWORK: &str = "unix";

        pub async fn bind() -> Result<Self> {
            let folder = tempfile::Builder::new()
                .prefix("plugin")
                .permissions(Permissions::from_mode(0o700))
                .tempdir_in(socket_parent())
                .context("cannot make a folder for the plugin's socket")?;
            let path = folder.path().join("s");
            let address = path.display().to_string();
            let socket = UnixListener::bind(&path).with_context(|| {
                format!("cannot listen on {address}; set TMPDIR to another folder")
            })?;
            Ok(Self {
                socket,
                address,
                _folder: folder,
            })
        }

        pub async fn accept(&self) -> io::Result<UnixStream> {
            Ok(self.socket.accept().await?.0)
        }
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
