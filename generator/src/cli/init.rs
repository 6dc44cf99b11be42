//! `tfsmith init`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Status, WrongCall, checkout, console};
use crate::emit::{self, Templates};

/// Start a provider project for a REST API, with an example resource and workflows
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tfsmith init terraform-provider-acme
  tfsmith init . --name acme")]
pub(super) struct Arguments {
    /// The project's folder, which may exist already
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The provider's name, with which each resource type starts [default: from the folder's name]
    #[arg(long)]
    name: Option<String>,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let folder = &arguments.folder;
    let name = match &arguments.name {
        Some(name) => name.clone(),
        None => name_from(&checkout::absolute(folder)?),
    };
    if !(name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(fits_a_name)) {
        let rule = "give --name a lowercase letter followed by lowercase letters and digits";
        return Err(WrongCall(format!("`{name}` cannot name a provider; {rule}")).into());
    }

    let files = emit::scaffold(&name, &Templates::new(None)?)?;
    let paths = files.keys().map(String::as_str);
    let taken: Vec<_> = paths
        .filter(|path| folder.join(path).symlink_metadata().is_ok())
        .collect();
    ensure!(
        taken.is_empty(),
        "nothing was written, since these files exist already in {}:\n  {}",
        folder.display(),
        taken.join("\n  ")
    );
    for (path, text) in &files {
        let path = folder.join(path);
        (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    console::status(
        "Created",
        format_args!("the provider `{name}` in {}", folder.display()),
    );
    console::status(
        "Next",
        "run `tfsmith test` and `tfsmith sandbox` there, and read README.md",
    );
    Ok(Status::Success)
}

fn name_from(folder: &Path) -> String {
    let name = folder
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    name.trim_start_matches("terraform-provider-")
        .replace(|c| !fits_a_name(c), "")
}

fn fits_a_name(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit()
}
