//! A key ring that lasts for one test.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{Program, Run};

pub const PASSPHRASE: &str = "two words";

/// Outside the checkout, as the path of the agent's socket must be short.
pub struct Keys(TempDir);

impl Keys {
    pub fn new() -> Self {
        let home = TempDir::new().unwrap();
        // A setting that people have, and that must not reach the signature.
        fs::write(home.path().join("gpg.conf"), "armor\n").unwrap();
        let agent = "default-cache-ttl 0\ns2k-count 65536\n";
        fs::write(home.path().join("gpg-agent.conf"), agent).unwrap();
        Self(home)
    }

    /// Gives the new key's fingerprint.
    pub fn generate(&self, algorithm: &str) -> String {
        let owner = format!("{algorithm}@example.com");
        let made = self.gpg(&["--quick-generate-key", &owner, algorithm, "sign"]);
        let mut lines = made.succeeds().stdout.lines();
        let created = lines.find_map(|line| line.strip_prefix("[GNUPG:] KEY_CREATED P "));
        created.unwrap().to_owned()
    }

    pub fn add_subkey(&self, key: &str, algorithm: &str) {
        (self.gpg(&["--quick-add-key", key, algorithm, "sign"])).succeeds();
    }

    pub fn lend<'a>(&self, key: &str, passphrase: &str, to: &'a mut Command) -> &'a mut Command {
        to.env("GNUPGHOME", self.0.path());
        to.envs([("GPG_FINGERPRINT", key), ("GPG_PASSPHRASE", passphrase)])
    }

    /// The signature beside the file must be binary, detached and good.
    pub fn assert_signed(&self, file: &Path) {
        let file = file.to_str().unwrap();
        let signature = format!("{file}.sig");
        assert!(!fs::read(&signature).unwrap()[0].is_ascii());
        let verdict = self.gpg(&["--verify", &signature, file]);
        verdict.succeeds().prints("VALIDSIG");
    }

    fn gpg(&self, arguments: &[&str]) -> Run {
        let mut gpg = Command::new(Program::GPG.path());
        gpg.args(["--batch", "--status-fd=1", "--pinentry-mode=loopback"]);
        gpg.args(["--passphrase", PASSPHRASE]).args(arguments);
        Run::of(gpg.env("GNUPGHOME", self.0.path()))
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        let mut gpgconf = Command::new(Program::GPG.path().with_file_name("gpgconf"));
        gpgconf.args(["--kill", "gpg-agent"]);
        // An agent that stays ends by itself once its folder is gone.
        let _ = gpgconf.env("GNUPGHOME", self.0.path()).output();
    }
}
