//! `tfsmith pack`, and a team that installs from the mirror.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::json;
use walkdir::WalkDir;

use super::{SERVICE, installation, rule, write_registry};
use crate::support::{Program, Project, Run, Stage};

const LOCK_FILE: &str = ".terraform.lock.hcl";

fn pack(project: &Project, arguments: &[&str]) -> Run {
    project.run(&[&["pack", "--debug", "--mirror", "mirror"], arguments].concat())
}

/// The mirror behind HTTPS on loopback.
struct Site {
    server: Child,
    url: String,
}

impl Site {
    /// OpenSSL's server sends a file as the whole response, so each copy gets a head.
    fn serve(mirror: &Path, folder: &Path) -> Self {
        let files = WalkDir::new(mirror).into_iter().map(Result::unwrap);
        for file in files.filter(|entry| entry.file_type().is_file()) {
            let copy = folder.join(file.path().strip_prefix(mirror).unwrap());
            let kind = copy.extension().unwrap().display();
            let head = format!("HTTP/1.0 200 OK\r\nContent-Type: application/{kind}\r\n\r\n");
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::write(
                &copy,
                [head.into_bytes(), fs::read(file.path()).unwrap()].concat(),
            )
            .unwrap();
        }
        let openssl = |arguments: &str| {
            let mut command = Command::new(Program::OPENSSL.path());
            command
                .args(arguments.split_whitespace())
                .current_dir(folder);
            command
        };
        let request =
            "req -x509 -newkey rsa:2048 -nodes -keyout key -out certificate -subj /CN=mirror
                       -addext subjectAltName=IP:127.0.0.1";
        Run::of(&mut openssl(request)).succeeds();
        let mut command = openssl("s_server -HTTP -accept 127.0.0.1:0 -key key -cert certificate");
        let mut server = (command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()).unwrap();
        let mut lines = BufReader::new(server.stdout.as_mut().unwrap()).lines();
        let url = lines
            .find_map(|line| Some(format!("https://{}/", line.ok()?.strip_prefix("ACCEPT ")?)));
        let url = url.unwrap();
        Self { server, url }
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

#[test]
fn a_team_switches_to_the_mirror_and_back_with_either_program() {
    let project = Project::with_shipped("cloudrun");
    fs::copy(
        Program::OFFICIAL_GOOGLE_PROVIDER.path(),
        project.path("official"),
    )
    .unwrap();
    pack(
        &project,
        &["--fallback", "official", "--version", "7.33.100"],
    )
    .succeeds();
    // A runner has only the mirror.
    fs::remove_file(project.path("official")).unwrap();
    write_registry(&project.path("registry"));
    let site = Site::serve(&project.path("mirror"), &project.path("site"));
    let on_disk = |folder| {
        installation(
            "filesystem_mirror",
            "path",
            project.path(folder).to_str().unwrap(),
        )
    };
    let required = json!({"terraform": {"required_providers": {
        "google": {"source": "hashicorp/google", "version": "~> 7.33.0"},
    }}});

    for program in [Program::TERRAFORM, Program::TOFU] {
        let Stage { mock, terraform } = Stage::with(program, Stage::our_provider());
        let terraform = terraform.env("SSL_CERT_FILE", project.path("site/certificate"));
        let lock_file = || fs::read_to_string(terraform.folder().join(LOCK_FILE)).unwrap();
        let init = |installation: &str, flag| {
            terraform.write("cli.tfrc", installation);
            terraform.run(&["init", flag])
        };
        let forget_providers =
            || fs::remove_dir_all(terraform.folder().join(".terraform")).unwrap();
        terraform.write("source.tf.json", &required.to_string());
        terraform.configure(&format!("{SERVICE}{}", rule("*")));
        init(&on_disk("registry"), "-upgrade").succeeds();
        terraform.apply().succeeds();
        let official_lock = lock_file();

        init(&on_disk("mirror"), "-upgrade")
            .succeeds()
            .prints("Installed hashicorp/google v7.33.100");
        terraform.plan().succeeds();
        let our_lock = lock_file();
        assert!(
            our_lock.contains("\"7.33.100\"") && our_lock.contains("h1:"),
            "{our_lock}"
        );

        let network = installation("network_mirror", "url", &site.url);
        for (mirror, range) in [
            (on_disk("mirror"), "192.0.2.0/24"),
            (network, "192.0.2.0/28"),
        ] {
            forget_providers();
            init(&mirror, "-lockfile=readonly").succeeds();
            terraform.configure(&(SERVICE.replace("/hello", &format!("/{range}")) + &rule(range)));
            terraform
                .apply()
                .succeeds()
                .prints("0 added, 2 changed, 0 destroyed");
            assert_eq!(lock_file(), our_lock);
        }

        init(&on_disk("registry"), "-upgrade").succeeds();
        assert_eq!(lock_file(), official_lock);
        terraform.plan().succeeds();
        assert_eq!(mock.objects().len(), 2);
    }
}

#[test]
fn a_mirror_keeps_what_it_holds() {
    let project = Project::sample();
    let folder = "mirror/registry.terraform.io/hashicorp/google";
    project.write(
        &format!("{folder}/1.0.0.json"),
        r#"{"archives": {"plan9_arm": {"url": "other.zip"}}}"#,
    );
    project.write(
        &format!("{folder}/index.json"),
        r#"{"versions": {"0.9.0": {}}}"#,
    );
    for _ in 0..2 {
        pack(&project, &["--version", "1.0.0"])
            .succeeds()
            .prints(folder);
    }
    let listed = |file: &str, section: &str| {
        let listing: serde_json::Value = project.read(&format!("{folder}/{file}")).parse().unwrap();
        listing[section].as_object().unwrap().len()
    };
    assert_eq!(
        (
            listed("index.json", "versions"),
            listed("1.0.0.json", "archives")
        ),
        (2, 2)
    );

    project.edit("api-specs/shop/Widget.yaml", "colour", "finish");
    pack(&project, &["--version", "1.0.0"])
        .exits(1)
        .reports("choose a new --version");
    for version in ["1.0", "../1.0.0", "1.0.0+team", "01.0.0"] {
        pack(&project, &["--version", version])
            .exits(2)
            .reports("write it like 1.2.3");
    }
}
