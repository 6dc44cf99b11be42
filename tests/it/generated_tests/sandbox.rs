//! `tfsmith sandbox`, used as its output says.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use crate::support::{Program, Project, Run};

/// Ends the sandbox if the test fails first.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
    }
}

#[test]
fn terraform_applies_the_example_and_an_interrupt_cleans_up() {
    let project = Project::with_shipped("cloudrun");
    let mut command = project.command(&["sandbox", "--product", "cloudrun"]);
    let mut sandbox = Running(command.stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(sandbox.0.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let steps: Vec<_> = lines.by_ref().skip(1).take(3).collect();
    assert_eq!(steps[2], "terraform apply");

    let script = format!(
        "{} -auto-approve && terraform plan -detailed-exitcode && pwd",
        steps.join(" && ")
    );
    let terraform = Program::TERRAFORM.path();
    let mut shell = Command::new("/bin/sh");
    shell
        .args(["-c", &script])
        .env_clear()
        .env("PATH", terraform.parent().unwrap());
    let run = Run::of(&mut shell);
    run.succeeds().prints("Apply complete!");
    let folder = PathBuf::from(run.stdout.lines().last().unwrap());
    assert!(folder.join("terraform.tfstate").is_file());

    Run::of(Command::new("kill").args(["-INT", &sandbox.0.id().to_string()])).succeeds();
    let log: Vec<_> = lines.collect();
    assert!(sandbox.0.wait().unwrap().success());
    assert!(
        log.iter()
            .any(|line| line.starts_with("200 POST /cloud_run/")),
        "{log:?}"
    );
    assert!(!folder.exists());
}

#[test]
fn a_folder_in_which_the_user_wrote_is_kept() {
    let project = Project::with_shipped("cloudrun");
    let mut command = project.command(&["sandbox", "--product", "cloudrun"]);
    // Whatever stays goes with the project.
    command.env("TMPDIR", project.root()).stdout(Stdio::piped());
    command.stderr(File::create(project.path("stderr")).unwrap());
    let mut sandbox = Running(command.spawn().unwrap());
    let mut lines = BufReader::new(sandbox.0.stdout.take().unwrap()).lines();
    let step = lines.nth(1).unwrap().unwrap();
    let folder = PathBuf::from(&shlex::split(&step).unwrap()[1]);
    fs::write(folder.join("mine.tf"), "# mine").unwrap();

    Run::of(Command::new("kill").args(["-INT", &sandbox.0.id().to_string()])).succeeds();
    assert!(sandbox.0.wait().unwrap().success());
    assert_eq!(
        fs::read_to_string(folder.join("mine.tf")).unwrap(),
        "# mine"
    );
    assert!(
        project
            .read("stderr")
            .contains(&format!("Kept {}", folder.display()))
    );
}
