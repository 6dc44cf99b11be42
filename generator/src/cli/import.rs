//! `tfsmith import`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{ReportFormat, Status, WrongCall, console};
use crate::diagnostic::{Diagnostics, Sources};
use crate::import::{self, Api, Choices, Folder, NamedOperations, Report};
use crate::load::{self, Tree};
use crate::model::Typing;

/// Write definitions from a Google Discovery, OpenAPI 3 or Swagger 2 document
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tfsmith import openapi.yaml
  tfsmith import openapi.yaml --resource Team --operations Repo=create:createRepo,read:getRepo
  tfsmith import newer.json --check")]
pub(super) struct Arguments {
    /// The document, in JSON or YAML
    document: PathBuf,

    /// The folder of products, in which the product gets a folder of its own
    #[arg(long, value_name = "DIR", default_value = "api-specs")]
    out: PathBuf,

    /// The product's folder, and for OpenAPI the provider's name [default: as last time, or else from the document]
    #[arg(long, value_parser = import::product_name)]
    name: Option<String>,

    /// The provider that the product joins, for an API in several documents [default: as last time, or else --name]
    #[arg(long, value_name = "NAME", value_parser = import::product_name)]
    provider: Option<String>,

    /// Import this resource only; repeat for several [default: as last time, or else all]
    #[arg(long = "resource", value_name = "NAME")]
    resources: Vec<String>,

    /// Make a resource of operations whose paths do not pair up; repeat for several
    ///
    /// The roles are create, read, update and delete, and only create must be given. An operation
    /// is an operationId or 'METHOD /path'. Add id:PROPERTY to say what an object's path ends in.
    #[arg(long, value_name = "NAME=ROLE:OPERATION,...")]
    operations: Vec<NamedOperations>,

    /// What values mean to Terraform [default: as last time, or else exact for OpenAPI and sdk for Discovery]
    #[arg(long)]
    typing: Option<TypingWord>,
    /// Forget the --resource and --operations of the last import
    #[arg(long)]
    reset: bool,

    /// The overrides to hold against the new definitions [default: overrides, beside --out]
    #[arg(long, value_name = "DIR")]
    overrides: Option<PathBuf>,

    /// Write nothing, and exit with 1 if any file would change
    #[arg(long)]
    check: bool,

    /// Replace files that were edited by hand, or that import did not write
    #[arg(long)]
    force: bool,

    /// The form of the report
    #[arg(long, default_value = "text")]
    format: ReportFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TypingWord {
    /// Objects are blocks, and null is the same as zero
    Sdk,
    /// Objects are attributes, null is no zero, and what the server fills in or respells is no drift
    Exact,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    ensure!(
        arguments.document.exists(),
        WrongCall(format!("there is no file {}", arguments.document.display()))
    );
    if let Some(overrides) = &arguments.overrides {
        ensure!(
            overrides.is_dir(),
            WrongCall(format!("there is no folder {}", overrides.display()))
        );
    }
    let (sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let api = Api::read(&arguments.document, &sources, &mut diagnostics);
    console::report(diagnostics.render(&sources, true));
    let Some(api) = api else {
        bail!("nothing was written")
    };

    let name = arguments.product(&api)?;
    let mut folder = Folder::open(arguments.out.join(&name))?;
    let choices = arguments.choices(&folder)?;
    let report = api
        .import(&name, &choices, &mut folder)
        .map_err(|error| WrongCall(format!("{error:#}")))?;
    match arguments.format {
        ReportFormat::Text => console::print(&report)?,
        ReportFormat::Json => console::print_json(&report)?,
    }
    ensure!(
        !(report.resources.is_empty() && report.data_sources.is_empty()),
        "no operations of the document make up a resource or a data source, so nothing was written"
    );

    let overrides_fit = check_overrides(arguments, &name, &folder);
    if !arguments.force {
        refuse_protected(&report)?;
    }
    let changes = console::count(report.files.len(), "file");
    let data_sources = report.data_sources.len();
    let counts = [
        Some(console::count(report.resources.len(), "resource")),
        (data_sources > 0).then(|| console::count(data_sources, "data source")),
        Some(console::count(report.left_out.len(), "operation")),
    ];
    let summary = format!(
        "{}: {} left out",
        report.product,
        Vec::from_iter(counts.into_iter().flatten()).join(", ")
    );
    if arguments.check {
        console::status("Checked", format_args!("{summary}, {changes} would change"));
        return Ok(Status::success_if(overrides_fit && report.files.is_empty()));
    }
    folder.write()?;
    console::status("Imported", format_args!("{summary}, {changes} changed"));
    Ok(Status::success_if(overrides_fit))
}

impl Arguments {
    fn product(&self, api: &Api) -> Result<String> {
        if let Some(name) = &self.name {
            return Ok(name.clone());
        }
        let own_name = api.own_name();
        let Some(name) = api.continued(&self.out).context("nothing was written")? else {
            return own_name.context(
                "nothing was written, as the document gives no name that a product can have; give one with --name",
            );
        };
        if own_name.as_ref() != Some(&name) {
            console::status(
                "Keeping",
                format_args!(
                    "the name `{name}`, as that product has the same address and resources; --name starts another"
                ),
            );
        }
        Ok(name)
    }

    /// Each flag that is not given stays as it was last time.
    fn choices(&self, folder: &Folder) -> Result<Choices> {
        let mut choices = if self.reset {
            Choices::default()
        } else {
            folder.choices()?
        };
        if !self.resources.is_empty() {
            choices.resources.clone_from(&self.resources);
        } else if !choices.resources.is_empty() {
            console::status(
                "Keeping",
                format_args!(
                    "the last import's choice of {}; --reset forgets it",
                    choices.resources.join(", ")
                ),
            );
        }
        if !self.operations.is_empty() {
            choices.operations.clone_from(&self.operations);
        }
        choices.provider.clone_from(&self.provider);
        choices.typing = self.typing.map(|word| match word {
            TypingWord::Sdk => Typing::Sdk,
            TypingWord::Exact => Typing::Exact,
        });
        Ok(choices)
    }
}

fn refuse_protected(report: &Report) -> Result<()> {
    let protected: Vec<_> = report
        .files
        .iter()
        .filter_map(|file| Some((&file.path, file.protected?)))
        .collect();
    for (path, reason) in &protected {
        console::error(format_args!("{path} is kept as it is, since {reason}"));
    }
    ensure!(
        protected.is_empty(),
        "nothing was written; move your changes into the override, then import with --force"
    );
    Ok(())
}

/// Loads the new definitions with the product's override, and reports whatever in it has lost its target.
fn check_overrides(arguments: &Arguments, product: &str, folder: &Folder) -> bool {
    let beside = || {
        arguments
            .out
            .parent()
            .unwrap_or(Path::new(""))
            .join("overrides")
    };
    let overrides = arguments.overrides.clone().unwrap_or_else(beside);
    if !overrides.join(product).is_dir() {
        return true;
    }
    let files = folder
        .planned()
        .into_iter()
        .map(|(file, text)| (format!("{product}/{file}"), text));
    let inputs = load::Inputs {
        specs: Tree::memory(arguments.out.display().to_string(), files),
        overrides: Tree::Disk(overrides),
        apply_overrides: true,
        fallback_hooks: None,
        products: Vec::new(),
        era: None,
    };
    let (sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    load::load(&inputs, &sources, &mut diagnostics);
    console::report(diagnostics.render(&sources, true));
    !diagnostics.has_errors()
}
