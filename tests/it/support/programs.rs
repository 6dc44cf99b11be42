use std::env;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use walkdir::WalkDir;

const ENVIRONMENT: &str = include_str!("../../../environment.yml");

/// An outside program that `environment.yml` lists.
#[derive(Clone, Copy, Debug)]
pub struct Program {
    package: &'static str,
    file: &'static str,
    /// What else it needs in its environment.
    companion: Option<Companion>,
}

#[derive(Clone, Copy, Debug)]
enum Companion {
    Package(&'static str),
    /// All that the `pip` section lists.
    Wheels,
}

impl Program {
    pub const ACTIONLINT: Self = Self::new("actionlint", "actionlint");
    pub const CARGO_ZIGBUILD: Self = Self::new("pip", "cargo-zigbuild").with(Companion::Wheels);
    pub const CURL: Self = Self::new("curl", "curl");
    pub const ETCD: Self = Self::new("etcd", "etcd");
    pub const GITEA: Self = Self::new("gitea", "gitea");
    pub const GPG: Self = Self::new("gnupg", "gpg");
    pub const KUBE_APISERVER: Self = Self::new("kubernetes-server", "kube-apiserver");
    pub const KUBE_CONTROLLER_MANAGER: Self =
        Self::new("kubernetes-server", "kube-controller-manager");
    pub const OFFICIAL_GOOGLE_PROVIDER: Self =
        Self::new("terraform-provider-google", "terraform-provider-google");
    pub const OFFICIAL_KUBERNETES_PROVIDER: Self = Self::new(
        "terraform-provider-kubernetes",
        "terraform-provider-kubernetes",
    );
    pub const OPENSSL: Self = Self::new("openssl", "openssl");
    pub const READELF: Self = Self::new("binutils", "readelf");
    pub const RUSTC_WITH_SOURCE: Self =
        Self::new("rust", "rustc").with(Companion::Package("rust-src"));
    pub const SHELLCHECK: Self = Self::new("shellcheck", "shellcheck");
    pub const TERRAFORM: Self = Self::new("terraform", "terraform");
    pub const TOFU: Self = Self::new("opentofu", "tofu");
    pub const VAULT: Self = Self::new("vault", "vault");
    pub const ZIP: Self = Self::new("zip", "zip");

    const fn new(package: &'static str, file: &'static str) -> Self {
        Self {
            package,
            file,
            companion: None,
        }
    }

    const fn with(mut self, companion: Companion) -> Self {
        self.companion = Some(companion);
        self
    }

    /// The program in the active conda environment, or else in a cache, installed on first need.
    pub fn path(self) -> PathBuf {
        let active = env::var_os("CONDA_PREFIX").and_then(|prefix| self.find_in(prefix.as_ref()));
        active.unwrap_or_else(|| {
            self.find_in(&self.install())
                .unwrap_or_else(|| panic!("{} holds no {}", self.package, self.file))
        })
    }

    fn find_in(self, prefix: &Path) -> Option<PathBuf> {
        let usual = prefix.join("bin").join(self.file);
        if usual.is_file() {
            return Some(usual);
        }
        // A provider lies deep in a plugin mirror, and its name ends in its version.
        let versioned = format!("{}_v", self.file);
        WalkDir::new(prefix)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
            .find(|entry| entry.file_name().to_string_lossy().starts_with(&versioned))
            .map(walkdir::DirEntry::into_path)
    }

    fn install(self) -> PathBuf {
        let (mut packages, mut wheels) = (vec![requirement(self.package)], Vec::new());
        match self.companion {
            Some(Companion::Package(name)) => packages.push(requirement(name)),
            Some(Companion::Wheels) => wheels = pip_section(),
            None => {}
        }
        let requirement = [&packages[..], &wheels].concat().join(" ");
        let name = requirement.replace("==", "-").replace(['=', ' '], "-");
        let cache = env::var_os("XDG_CACHE_HOME")
            .map_or_else(|| env::home_dir().unwrap().join(".cache"), PathBuf::from)
            .join("tfsmith-tests");
        fs::create_dir_all(&cache).unwrap();
        let lock = File::create(cache.join(format!("{name}.lock"))).unwrap();
        lock.lock().unwrap();

        let prefix = cache.join(name);
        let finished = prefix.join("installed");
        if finished.exists() {
            return prefix;
        }
        if prefix.exists() {
            fs::remove_dir_all(&prefix).unwrap();
        }
        let result = Command::new("micromamba")
            .args([
                "create",
                "--yes",
                "--quiet",
                "--channel",
                "conda-forge",
                "--prefix",
            ])
            .arg(&prefix)
            .args(packages)
            .output()
            .and_then(|created| {
                if wheels.is_empty() || !created.status.success() {
                    return Ok(created);
                }
                let mut python = Command::new(prefix.join("bin/python"));
                python.args(["-m", "pip", "install"]).args(wheels).output()
            });
        let cause = match result {
            Ok(output) if output.status.success() => {
                File::create(finished).unwrap();
                return prefix;
            }
            Ok(output) => String::from_utf8_lossy(&output.stderr).into_owned(),
            Err(error) if error.kind() == ErrorKind::NotFound => "micromamba is not on PATH".into(),
            Err(error) => error.to_string(),
        };
        panic!(
            "this test needs {requirement}, which could not be installed: {cause}\n\
             Install micromamba, or run: conda env create -f environment.yml && conda activate tfsmith"
        );
    }
}

fn requirement(package: &str) -> String {
    dependencies()
        .iter()
        .filter_map(serde_yaml::Value::as_str)
        .find(|requirement| requirement.split('=').next() == Some(package))
        .unwrap_or_else(|| panic!("environment.yml does not list {package}"))
        .to_owned()
}

fn pip_section() -> Vec<String> {
    let listed = dependencies();
    let section = listed.iter().find_map(|entry| entry.get("pip"));
    serde_yaml::from_value(section.unwrap().clone()).unwrap()
}

fn dependencies() -> Vec<serde_yaml::Value> {
    let environment: serde_yaml::Value = serde_yaml::from_str(ENVIRONMENT).unwrap();
    environment["dependencies"].as_sequence().unwrap().clone()
}
