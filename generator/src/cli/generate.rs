//! `tfsmith generate`, which is also the first step of every command that compiles.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::cargo::Cargo;
use super::emitted::{Emitted, Keep};
use super::inputs::Inputs;
use super::relay::Relay;
use super::{ReportFormat, Status, WrongCall, checkout, console};
use crate::write::{Output, Pages, Plan, Report};
use crate::{embedded, emit, ir};

/// The output of the project in the current folder.
pub(super) const DEFAULT_OUTPUT: &str = "generated";

/// Write a crate for each product and a binary crate for each provider
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tfsmith generate
  tfsmith generate --check
  tfsmith generate --docs acme
  tfsmith generate --specs magic-modules/mmv1/products --missing-hooks refuse --out google")]
pub(super) struct Arguments {
    /// Write nothing; print how the output folder differs, and exit with 1 if it does
    #[arg(long)]
    check: bool,

    /// The form of the report of --check
    #[arg(long, default_value = "text", requires = "check")]
    format: ReportFormat,

    /// From now on, also keep this provider's pages in docs/, where registries look
    #[arg(long, value_name = "PROVIDER", conflicts_with_all = ["check", "out"])]
    docs: Option<String>,

    #[command(flatten)]
    job: Job,
}

/// What to generate, and where.
#[derive(Clone, clap::Args)]
pub(super) struct Job {
    /// The output folder; required with --specs [default: generated]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    #[command(flatten)]
    pub inputs: Inputs,
}

/// An output that is up to date, and that no other run changes while this value lives.
pub(super) struct Generated {
    /// The chosen products.
    pub products: Vec<ir::Product>,
    output: Output,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    if arguments.check {
        return check(&arguments.job, arguments.format);
    }
    let Job { inputs, .. } = &arguments.job;
    let out = arguments.job.folder()?;
    let generated = Generated::write(inputs, Keep::Names, out, arguments.docs.as_deref())?;
    // The process ends here, and freeing a large IR piece by piece takes time.
    std::mem::forget(generated);
    Ok(Status::Success)
}

fn check(job: &Job, format: ReportFormat) -> Result<Status> {
    let out = job.folder()?;
    let (products, emitted) = Emitted::new(&job.inputs, Keep::Names)?;
    let subjects: BTreeMap<_, _> = products
        .iter()
        .flat_map(|product| emit::subjects(product, &emitted.members[&product.name].files))
        .collect();
    let output = Output::read_only(out, || announce_wait(out))?;
    let plan = emitted.plan(&job.inputs, &output)?;
    let subject = |path: &str| {
        let folder = || path.split('/').take(2).collect::<Vec<_>>().join("/");
        subjects.get(path).cloned().unwrap_or_else(folder)
    };
    let mut report = Report::new(out, &plan, &plan.strays(&output)?, subject);
    let mut differing = out.to_owned();
    match pages(&output, &plan, None)? {
        Some(pages) if plan.has_provider(pages.provider()) => {
            if report.is_empty() {
                differing = pages.folder();
            }
            report.add_pages(&pages, subject);
        }
        Some(pages) if job.inputs.products.is_empty() => bail!(lost_provider(&pages)),
        _ => {}
    }

    match format {
        ReportFormat::Json => console::print_json(&report)?,
        ReportFormat::Text => console::print(&report)?,
    }
    if format == ReportFormat::Text {
        console::annotate(&report.github_annotations())?;
    }
    if report.is_empty() {
        let unverified = products.iter().flat_map(ir::Product::unverified_resources);
        let verdict = match unverified.count() {
            0 => "is up to date".to_owned(),
            number => format!(
                "is what the definitions give, with {}",
                console::count(number, "unverified resource")
            ),
        };
        console::status("Checked", format_args!("{} {verdict}", out.display()));
    } else {
        console::error(format_args!(
            "{} differs from what the definitions give",
            differing.display()
        ));
    }
    Ok(Status::success_if(report.is_empty()))
}

impl Job {
    pub(super) fn generate(&self) -> Result<Generated> {
        Generated::new(&self.inputs, self.folder()?)
    }

    fn folder(&self) -> Result<&Path> {
        match (&self.out, &self.inputs.specs) {
            (Some(out), _) => Ok(out),
            (None, None) => Ok(Path::new(DEFAULT_OUTPUT)),
            (None, Some(_)) => Err(WrongCall(
                "--specs needs --out DIR, so that other definitions do not replace generated/"
                    .to_owned(),
            )
            .into()),
        }
    }
}

impl Generated {
    pub(super) fn new(inputs: &Inputs, out: &Path) -> Result<Self> {
        Self::write(inputs, Keep::All, out, None)
    }

    /// `docs` names a provider whose pages the project asks for in this run.
    fn write(inputs: &Inputs, keep: Keep, out: &Path, docs: Option<&str>) -> Result<Self> {
        let (products, emitted) = Emitted::new(inputs, keep)?;
        let output = Output::writable(out, || announce_wait(out))?;
        let plan = emitted.plan(inputs, &output)?;
        if let Some(name) = docs.filter(|name| !plan.has_provider(name)) {
            let cause =
                format!("--docs names `{name}`, and no product has a provider of that name");
            return Err(WrongCall(cause).into());
        }
        let pages = pages(&output, &plan, docs)?;
        warn_of_edits(&output, &plan, &products)?;
        plan.apply(&output, embedded::CARGO_LOCK)?;
        match pages {
            Some(pages) if plan.has_provider(pages.provider()) => write_pages(&pages, &output)?,
            Some(pages) if inputs.products.is_empty() => console::warning(lost_provider(&pages)),
            _ => {}
        }

        let resources = products
            .iter()
            .map(|product| product.resource_types().count())
            .sum();
        console::status(
            "Generated",
            format_args!(
                "{} of {} in {} ({} changed){}",
                console::count(resources, "resource"),
                console::count(products.len(), "product"),
                out.display(),
                console::count(plan.changes.len(), "file"),
                stateless_counts(&products),
            ),
        );
        Ok(Self { products, output })
    }

    pub(super) fn root(&self) -> &Path {
        self.output.root()
    }

    pub(super) fn cargo(&self) -> Result<Cargo> {
        Cargo::new(self.output.root(), Relay(emit::originals(&self.products)))
    }

    /// Each provider that holds a chosen product, in name order.
    pub(super) fn providers(&self) -> impl Iterator<Item = &ir::Provider> {
        let providers = self.products.iter().map(|product| &product.provider);
        BTreeMap::from_iter(providers.map(|own| (&own.name, own))).into_values()
    }

    /// Builds those providers, and gives their binaries in that order.
    pub(super) fn build(&self, release: bool) -> Result<Vec<PathBuf>> {
        let packages = (self.providers()).map(|provider| emit::provider_package(&provider.name));
        self.cargo()?.build(&Vec::from_iter(packages), release)
    }
}

/// Such as `, with 2 list resources, 1 action`, or nothing if there are none.
fn stateless_counts(products: &[ir::Product]) -> String {
    let types = || products.iter().flat_map(ir::Product::types);
    let number = |has: fn(&&ir::Resource) -> bool| types().filter(has).count();
    let counts = [
        (number(|own| own.list_resource.is_some()), "list resource"),
        (number(|own| own.role == ir::Role::Action), "action"),
        (
            number(|own| matches!(own.role, ir::Role::Ephemeral(_))),
            "ephemeral resource",
        ),
    ];
    let counts = counts.into_iter().filter(|(number, _)| *number > 0);
    match &Vec::from_iter(counts.map(|(number, noun)| console::count(number, noun)))[..] {
        [] => String::new(),
        counts => format!(", with {}", counts.join(", ")),
    }
}

/// `docs/` follows the project's own output, and no other.
fn pages(output: &Output, plan: &Plan, asked: Option<&str>) -> Result<Option<Pages>> {
    if checkout::absolute(output.root())? != checkout::absolute(DEFAULT_OUTPUT.as_ref())? {
        return Ok(None);
    }
    Pages::new(Path::new(""), asked, output, plan)
}

fn write_pages(pages: &Pages, output: &Output) -> Result<()> {
    for (page, saved_as) in pages.apply(output)? {
        console::warning(format_args!(
            "{} was edited, but is a generated page\nThe edited file is saved as {}",
            page.display(),
            saved_as.display(),
        ));
    }
    if !pages.foreign().is_empty() {
        console::warning(format_args!(
            "{} holds files that tfsmith did not write, in the place of pages:\n  {}\n\
             They stay as they are. Move them away to get the pages, or delete {} to get none.",
            pages.folder().display(),
            pages.foreign().join("\n  "),
            Pages::RECORD,
        ));
    }
    Ok(())
}

fn lost_provider(pages: &Pages) -> String {
    format!(
        "{} asks for the pages of `{}`, and no product has a provider of that name\n\
         Run `tfsmith generate --docs PROVIDER`, or delete that file.",
        Pages::RECORD,
        pages.provider(),
    )
}

fn warn_of_edits(output: &Output, plan: &Plan, products: &[ir::Product]) -> Result<()> {
    let originals = emit::originals(products);
    for edit in plan.save_edits(output)? {
        let original = originals.get(&edit.path);
        console::warning(format_args!(
            "{} was edited, but is only a copy of {}\nThe edited file is saved as {}",
            output.root().join(&edit.path).display(),
            original.map_or("a file that is gone", |original| &original.name),
            edit.saved_as.display(),
        ));
    }
    Ok(())
}

fn announce_wait(out: &Path) {
    console::status(
        "Waiting",
        format_args!("for another tfsmith that uses {}", out.display()),
    );
}
