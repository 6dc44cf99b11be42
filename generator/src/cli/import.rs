//! `tfsmith import`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::home::{Fate, Home};
use super::{ReportFormat, Status, WrongCall, console};
use crate::diagnostic::{Diagnostics, Sources};
use crate::import::{self, Api, Choices, Folder, NamedOperations, Report};
use crate::load::{self, Tree};
use crate::model::Typing;

/// Write definitions from a Google Discovery, OpenAPI 3 or Swagger 2 document, or from Kubernetes CRDs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tfsmith import openapi.yaml
  tfsmith import openapi.yaml --resource Team --operations Repo=create:createRepo,read:getRepo
  tfsmith import crds/ --name kinds
  tfsmith import newer.json --check")]
pub(super) struct Arguments {
    /// The document, in JSON or YAML, or a file or folder of CRDs
    document: PathBuf,

    /// The folder of products, in which the product gets a folder of its own
    #[arg(long, value_name = "DIR", default_value = "api-specs")]
    out: PathBuf,

    /// The product's folder, and for OpenAPI or CRDs the provider's name [default: as last time, or else the project's, or else from the document]
    #[arg(long, value_parser = import::product_name)]
    name: Option<String>,

    /// The provider that the product joins, for an API in several documents [default: as last time, or else the project's, or else --name]
    #[arg(long, value_name = "NAME", value_parser = import::product_name)]
    provider: Option<String>,

    #[command(flatten)]
    selection: Selection,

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

/// What to make of a document.
#[derive(clap::Args)]
pub(super) struct Selection {
    /// Import this type only, with the actions on its objects; repeat for several [default: as last time, or else all]
    #[arg(long = "resource", value_name = "NAME", requires = "document")]
    resources: Vec<String>,

    /// Make a resource of operations whose paths do not pair up; repeat for several
    ///
    /// The roles are create, read, update and delete, and only create must be given. An operation
    /// is an operationId or 'METHOD /path'. Add id:PROPERTY to say what an object's path ends in.
    #[arg(long, value_name = "NAME=ROLE:OPERATION,...", requires = "document")]
    operations: Vec<NamedOperations>,

    /// What values mean to Terraform [default: as last time, or else exact for OpenAPI and CRDs, and sdk for Discovery]
    #[arg(long, requires = "document")]
    typing: Option<TypingWord>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TypingWord {
    /// Objects are blocks, and null is the same as zero
    Sdk,
    /// Objects are attributes, null is no zero, and what the server fills in or respells is no drift
    Exact,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    if let Some(overrides) = &arguments.overrides {
        ensure!(
            overrides.is_dir(),
            WrongCall(format!("there is no folder {}", overrides.display()))
        );
    }
    let api = read(&arguments.document)?;
    let products = Folder::outlines(&arguments.out)?;
    let home = Home::find(&arguments.out, &arguments.overrides(), &products)?;
    let name = arguments.product(&api, home.as_ref(), &products)?;
    let mut folder = Folder::open(arguments.out.join(&name))?;
    let fate = match &home {
        Some(home) => home.receive(&name, arguments.provider.as_deref(), &mut folder, &products),
        None => {
            folder.place(None, products.values());
            Fate::Stays
        }
    };
    if folder.document().is_some() || (home.is_some() && !folder.is_imported()) {
        folder.note_document(api.own_name());
    }
    let choices = arguments.choices(&folder)?;
    let report = plan(&api, &name, &choices, &mut folder, arguments.format)?;

    // The override of an example that gives way fits only once the example is out of it.
    let mut overrides_fit = fate != Fate::Stays || check_overrides(arguments, &name, &folder);
    if let Some(home) = &home {
        arguments.check_provider(home, &name, &folder)?;
        if !arguments.force {
            home.refuse_edits(&name, &report)?;
        }
    }
    if !arguments.force {
        refuse_protected(&report)?;
    }
    let (summary, changes) = (summary(&report), console::count(report.files.len(), "file"));
    if arguments.check {
        console::status("Checked", format_args!("{summary}, {changes} would change"));
        return Ok(Status::success_if(overrides_fit && report.files.is_empty()));
    }
    folder.write()?;
    if let Some(home) = home.filter(|_| fate != Fate::Stays) {
        home.clear(fate, &name, &folder)?;
        overrides_fit = check_overrides(arguments, &name, &folder);
    }
    console::status("Imported", format_args!("{summary}, {changes} changed"));
    Ok(Status::success_if(overrides_fit))
}

/// Reads a document, and reports what is wrong with it.
pub(super) fn read(document: &Path) -> Result<Api> {
    ensure!(
        document.exists(),
        WrongCall(format!("there is no file {}", document.display()))
    );
    let (sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let api = console::during("Reading", document.display(), || {
        Api::read(document, &sources, &mut diagnostics)
    });
    console::report(diagnostics.render(&sources, true));
    api.context("nothing was written")
}

/// Brings `folder` up to a document in memory, and prints the report.
pub(super) fn plan(
    api: &Api,
    name: &str,
    choices: &Choices,
    folder: &mut Folder,
    format: ReportFormat,
) -> Result<Report> {
    let report = console::during("Importing", name, || api.import(name, choices, folder))
        .map_err(|error| WrongCall(format!("{error:#}")))?;
    match format {
        ReportFormat::Text => console::print(&report)?,
        ReportFormat::Json => console::print_json(&report)?,
    }
    ensure!(
        !report.is_empty(),
        "no operations of the document make up a resource or a data source, so nothing was written"
    );
    Ok(report)
}

pub(super) fn summary(report: &Report) -> String {
    let if_any = |number, noun| (number > 0).then(|| console::count(number, noun));
    let counts = [
        Some(console::count(report.resources.len(), "resource")),
        if_any(report.data_sources.len(), "data source"),
        if_any(report.actions.len(), "action"),
        if_any(report.ephemeral_resources.len(), "ephemeral resource"),
        Some(console::count(report.left_out.len(), "operation")),
    ];
    let counts = Vec::from_iter(counts.into_iter().flatten()).join(", ");
    format!("{}: {counts} left out", report.product)
}

impl Arguments {
    fn product(
        &self,
        api: &Api,
        home: Option<&Home>,
        products: &BTreeMap<String, Folder>,
    ) -> Result<String> {
        if let Some(name) = &self.name {
            return Ok(name.clone());
        }
        let own_name = api.own_name();
        let is_noted =
            |folder: &Folder| own_name.is_some() && folder.document() == own_name.as_deref();
        let noted = Vec::from_iter(products.iter().filter(|(_, folder)| is_noted(folder)));
        if let [(name, _)] = noted[..] {
            return Ok(name.clone());
        }
        let Some(name) = api.continued(&self.out).context("nothing was written")? else {
            let is_known = own_name
                .as_ref()
                .is_some_and(|name| products.contains_key(name));
            let first = home
                .and_then(Home::first_product)
                .filter(|_| !is_known && self.provider.is_none());
            return first.map(str::to_owned).or(own_name).context(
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

    /// A project gets a second provider only if it is asked to.
    fn check_provider(&self, home: &Home, name: &str, folder: &Folder) -> Result<()> {
        let provider = &home.provider;
        if !folder.files().is_empty() || self.provider.is_some() {
            return Ok(());
        }
        if folder.signs_in_otherwise() {
            console::warning(format_args!(
                "`{name}` signs in otherwise than the rest of the provider `{provider}`; give them one \
                 `authentication` in their overrides, or import with `--provider {name}` for a second provider"
            ));
        }
        let cause = format!("the document is for another platform than the provider `{provider}`");
        match folder.provider() {
            Some((own, _)) if own == *provider => console::status(
                "Keeping",
                format_args!(
                    "the provider `{provider}`, so the new types start with `{provider}_{name}_`"
                ),
            ),
            _ if self.name.is_some() => {
                console::warning(format_args!("{cause}, so it makes a second one"))
            }
            _ => bail!("nothing was written, as {cause}; --name {name} makes a second one"),
        }
        Ok(())
    }

    fn overrides(&self) -> PathBuf {
        let beside = self.out.parent().unwrap_or(Path::new("")).join("overrides");
        self.overrides.clone().unwrap_or(beside)
    }

    /// Each flag that is not given stays as it was last time.
    fn choices(&self, folder: &Folder) -> Result<Choices> {
        let last = if self.reset {
            Choices::default()
        } else {
            folder.choices()?
        };
        Ok(Choices {
            provider: self.provider.clone(),
            ..self.selection.over(last)
        })
    }
}

impl Selection {
    /// The last import's choices, with those that are given anew.
    pub fn over(&self, mut choices: Choices) -> Choices {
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
        choices.typing = self.typing.map(|word| match word {
            TypingWord::Sdk => Typing::Sdk,
            TypingWord::Exact => Typing::Exact,
        });
        choices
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
    let overrides = arguments.overrides();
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
        completions: Vec::new(),
        fallback_hooks: None,
        products: Vec::new(),
        era: None,
    };
    let (sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    load::load(&inputs, &sources, &mut diagnostics);
    console::report(diagnostics.render(&sources, true));
    !diagnostics.has_errors()
}
