//! `tfsmith init`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::import::{self, Selection};
use super::{ReportFormat, Status, WrongCall, checkout, console, example};
use crate::definition::{SCHEMA_FILE, json_schema};
use crate::emit::{self, Files, Templates};
use crate::import::Choices;

/// Start a provider project with workflows, from an API's document or with an example resource
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tfsmith init terraform-provider-acme
  tfsmith init . --name acme --from openapi.yaml")]
pub(super) struct Arguments {
    /// The project's folder, which may exist already
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The provider's name, with which each resource type starts [default: from the folder's name]
    #[arg(long)]
    name: Option<String>,

    /// An OpenAPI or Discovery document, or a file or folder of CRDs, to import in place of the example
    #[arg(long = "from", value_name = "DOCUMENT")]
    document: Option<PathBuf>,

    #[command(flatten)]
    selection: Selection,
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

    let runtime = checkout::runtime_from(folder)?;
    let mut files = emit::scaffold(&name, runtime.as_deref(), &Templates::new(None)?)?;
    files.insert(format!("api-specs/{SCHEMA_FILE}"), json_schema());
    let imported = (arguments.document.as_deref())
        .map(|document| import_into(&mut files, &name, document, arguments))
        .transpose()?;
    // A run that was cut short left some of the files, each one whole.
    let (present, missing): (Vec<_>, Vec<_>) = (files.iter())
        .map(|(path, text)| (path.as_str(), text.as_str()))
        .partition(|(path, _)| folder.join(path).symlink_metadata().is_ok());
    let is_ours =
        |path, text: &str| fs::read(folder.join(path)).is_ok_and(|own| own == text.as_bytes());
    let taken: Vec<_> = (present.into_iter())
        .filter(|&(path, text)| missing.is_empty() || !is_ours(path, text))
        .map(|(path, _)| path)
        .collect();
    ensure!(
        taken.is_empty(),
        "nothing was written, since these files exist already in {}:\n  {}",
        folder.display(),
        taken.join("\n  ")
    );
    write_all(folder, &missing)?;
    if let Some(summary) = imported {
        console::status("Imported", summary);
    }
    console::status(
        "Created",
        format_args!("the provider `{name}` in {}", folder.display()),
    );
    console::status(
        "Next",
        "run `tfsmith test` there against a mock, then `tfsmith test --live` against the real API; README.md has more",
    );
    Ok(Status::Success)
}

/// Puts a document's definitions in the example's place among `files`, and sums them up.
fn import_into(
    files: &mut Files,
    name: &str,
    document: &Path,
    arguments: &Arguments,
) -> Result<String> {
    let api = import::read(document)?;
    let mut product = example::take_from(files, name, &arguments.folder);
    product.note_document(api.own_name());
    let choices = arguments.selection.over(Choices::default());
    let report = import::plan(&api, name, &choices, &mut product, ReportFormat::Text)?;
    for (file, text) in product.planned() {
        files.insert(format!("api-specs/{name}/{file}"), text);
    }
    if let (Some(manifest), Some((_, platform))) = (files.get_mut("Cargo.toml"), product.provider())
    {
        *manifest = example::manifest_for(manifest, &platform);
    }
    Ok(import::summary(&report))
}

/// Writes all of the files, or takes back those that it wrote.
fn write_all(folder: &Path, files: &[(&str, &str)]) -> Result<()> {
    for (index, (path, text)) in files.iter().enumerate() {
        let path = folder.join(path);
        if let Err(error) = write_whole(&path, text) {
            for (written, _) in &files[..index] {
                // One that stays does not stand in the way of the next run.
                let _ = fs::remove_file(folder.join(written));
            }
            return Err(error).with_context(|| format!("cannot write {}", path.display()));
        }
    }
    Ok(())
}

fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    let parent = path.parent().unwrap_or(path);
    fs::create_dir_all(parent)?;
    let mut file = tempfile::Builder::new().make_in(parent, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.persist_noclobber(path)?;
    Ok(())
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
