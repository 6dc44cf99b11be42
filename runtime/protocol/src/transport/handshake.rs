//! How the two sides find each other: variables for the plugin, and one line in return.

use std::path::PathBuf;
use std::{env, fmt};

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;

pub const COOKIE_VARIABLE: &str = "TF_PLUGIN_MAGIC_COOKIE";
/// Not a secret: it only tells a start by Terraform from one by hand.
pub const COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
pub const VERSIONS_VARIABLE: &str = "PLUGIN_PROTOCOL_VERSIONS";
pub const CERTIFICATE_VARIABLE: &str = "PLUGIN_CLIENT_CERT";
pub const SOCKET_FOLDER_VARIABLE: &str = "PLUGIN_UNIX_SOCKET_DIR";

/// The first line that a plugin prints.
pub struct Handshake {
    pub version: u32,
    /// `unix` or `tcp`.
    pub network: String,
    pub address: String,
    /// DER, or empty where there is no TLS.
    pub certificate: Vec<u8>,
}

impl Handshake {
    pub fn parse(line: &str) -> Result<Self> {
        let fields: Vec<_> = line.split('|').collect();
        let ["1", version, network, address, rpc, certificate, ..] = fields[..] else {
            bail!("it printed {:?} in place of a handshake", shortened(line));
        };
        ensure!(rpc == "grpc", "it speaks {rpc:?} and not gRPC");
        Ok(Self {
            version: (version.parse()).context("its handshake has no protocol version")?,
            network: network.to_owned(),
            address: address.to_owned(),
            certificate: (BASE64_STANDARD_NO_PAD.decode(certificate))
                .context("the certificate in its handshake is damaged")?,
        })
    }
}

impl fmt::Display for Handshake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (version, network, address) = (self.version, &self.network, &self.address);
        let certificate = BASE64_STANDARD_NO_PAD.encode(&self.certificate);
        write!(f, "1|{version}|{network}|{address}|grpc|{certificate}")
    }
}

/// Where this process was asked to put sockets.
pub fn socket_parent() -> PathBuf {
    let asked = env::var_os(SOCKET_FOLDER_VARIABLE).filter(|folder| !folder.is_empty());
    asked.map_or_else(env::temp_dir, PathBuf::from)
}

/// As much of a program's line as a message has room for.
pub fn shortened(line: &str) -> String {
    line.trim().chars().take(300).collect()
}
