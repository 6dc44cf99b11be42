//! What the tests share: running `tfsmith`, the outside programs, and Terraform.

mod programs;
mod project;
mod run;
mod sample;
mod stage;
mod terraform;

use std::path::{Path, PathBuf};

pub use programs::Program;
pub use project::Project;
pub use run::Run;
pub use stage::Stage;
pub use terraform::Terraform;

/// The root of this repository.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A command that runs `tfsmith` in a folder, the same way on a laptop and under CI.
pub fn tfsmith(folder: &Path) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tfsmith"));
    command.current_dir(folder);
    for variable in ["GITHUB_ACTIONS", "CLICOLOR_FORCE", "NO_COLOR"] {
        command.env_remove(variable);
    }
    if let Some(target) = std::env::var_os("CARGO_TARGET_DIR") {
        command.env("CARGO_TARGET_DIR", checkout().join(target));
    }
    command
}

/// Builds the provider that holds some of the shipped products, and gives the binary's path.
pub fn shipped_provider(products: &[&str]) -> PathBuf {
    let mut command = tfsmith(checkout());
    command.arg("build").arg("--out");
    command.arg(scratch().join(products.join("+")));
    for product in products {
        command.args(["--product", product]);
    }
    Run::of(&mut command).succeeds().path()
}

/// Where tests keep their folders. Inside the checkout, outputs share one build of the runtime.
pub fn scratch() -> PathBuf {
    let folder = checkout().join("target/scratch");
    std::fs::create_dir_all(&folder).unwrap();
    folder
}
