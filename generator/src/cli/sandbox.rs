//! `tfsmith sandbox`.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result, bail, ensure};

use super::cargo::copy_program;
use super::generate::{Generated, Job};
use super::playground::Playground;
use super::{Status, console};
use crate::emit::{self, tests};
use crate::ir::Product;

/// Run the provider against a mock API, with no account
///
/// It prints a temporary folder in which Terraform works, and then each request as it arrives.
/// Ctrl-C stops the mock, and removes the folder unless you wrote something in it.
#[derive(clap::Args)]
#[command(
    after_help = "\
Examples:
  tfsmith sandbox --product widgets
  tfsmith sandbox --specs my-specs",
    mut_arg("out", |out| out.help("The output folder [default: generated; with --specs, a temporary one]"))
)]
pub(super) struct Arguments {
    #[command(flatten)]
    job: Job,
}

const CLI_CONFIG: &str = "sandbox.tfrc";

enum Event {
    Line(String),
    MockEnded,
    Interrupted,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let mut folder = Playground::new().context("cannot make a folder")?;
    let served = serve(&arguments.job, &mut folder);
    let closed = folder.close();
    served.and(closed).map(|()| Status::Success)
}

/// Runs the mock until Ctrl-C.
fn serve(job: &Job, folder: &mut Playground) -> Result<()> {
    let (sender, events) = mpsc::channel();
    let on_signal = sender.clone();
    ctrlc::set_handler(move || drop(on_signal.send(Event::Interrupted)))?;

    let mut mock = (prepare(job, folder.path(), &folder.own())?)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start the mock")?;
    let lines = BufReader::new(mock.stdout.take().context("the mock has no output")?).lines();
    thread::spawn(move || {
        let lines = lines.map_while(Result::ok).map(Event::Line);
        (lines.chain([Event::MockEnded])).try_for_each(|event| sender.send(event))
    });

    // The mock first prints the `provider` blocks that lead to it, and an empty line.
    let mut providers = Some(String::new());
    let shown = events
        .iter()
        .map_while(Event::line)
        .try_for_each(|line| match &mut providers {
            Some(text) if line.is_empty() => {
                write(&folder.path().join("providers.tf"), text)?;
                providers = None;
                folder.hand_over()?;
                announce(folder.path())
            }
            Some(text) => {
                *text += &(line + "\n");
                Ok(())
            }
            None => console::print(line + "\n"),
        });

    // Waiting closes the mock's input, which ends it. Ctrl-C may have, with no exit code.
    let ending = mock.wait()?;
    shown?;
    ensure!(
        ending.code().is_none_or(|code| code == 0),
        "the mock failed"
    );
    Ok(())
}

impl Event {
    fn line(self) -> Option<String> {
        match self {
            Self::Line(line) => Some(line),
            Self::MockEnded | Self::Interrupted => None,
        }
    }
}

/// Builds, fills the folder, and gives the command that runs the mock.
///
/// It copies what it needs from the output into `own`, so that the output may change meanwhile.
fn prepare(job: &Job, folder: &Path, own: &Path) -> Result<Command> {
    let generated = match (&job.out, &job.inputs.specs) {
        (None, Some(_)) => Generated::new(&job.inputs, &own.join("output"))?,
        _ => job.generate()?,
    };
    let providers: BTreeMap<_, _> = (generated.products.iter())
        .map(|product| (&product.provider.name, &product.provider.address))
        .collect();
    let Some(first) = providers.keys().next() else {
        bail!("there is no provider to run");
    };
    for provider in generated.build(false)? {
        copy_program(&provider, own)?;
    }
    let (package, (example, _)) = (emit::provider_package(first), tests::mock_program(first));
    let mock = (generated.cargo()?).build_example(&package, &example, false)?;
    let mut command = Command::new(copy_program(&mock, own)?);
    for (number, product) in generated.products.iter().enumerate() {
        let path = own.join(format!("api-{number}.json"));
        write(&path, &tests::api(product))?;
        command.arg(path);
    }
    write(&folder.join(CLI_CONFIG), &cli_config(&providers, own))?;
    write(&folder.join("versions.tf"), &required_providers(&providers))?;
    write_examples(&generated.products, folder)?;
    Ok(command)
}

fn announce(folder: &Path) -> Result<()> {
    console::status(
        "Ready",
        "in another terminal, run the following; Ctrl-C here ends the sandbox",
    );
    let folder = folder.display().to_string();
    let folder = shlex::try_quote(&folder)?;
    console::print(format_args!(
        "\ncd {folder}\nexport TF_CLI_CONFIG_FILE=\"$PWD/{CLI_CONFIG}\"\nterraform apply\n\n"
    ))
}

fn cli_config(providers: &BTreeMap<&String, &String>, plugins: &Path) -> String {
    let plugins = serde_json::Value::from(plugins.to_string_lossy());
    let overrides = providers
        .values()
        .map(|address| format!("    \"{address}\" = {plugins}\n"));
    format!(
        "disable_checkpoint = true\n\nprovider_installation {{\n  dev_overrides {{\n{}  }}\n  direct {{}}\n}}\n",
        String::from_iter(overrides)
    )
}

fn required_providers(providers: &BTreeMap<&String, &String>) -> String {
    let sources = (providers.iter())
        .map(|(name, address)| format!("    {name} = {{ source = \"{address}\" }}\n"));
    format!(
        "terraform {{\n  required_providers {{\n{}  }}\n}}\n",
        String::from_iter(sources)
    )
}

/// Writes each example to `examples/`, and the first of the resource with most to `main.tf`.
fn write_examples(products: &[Product], folder: &Path) -> Result<()> {
    let resources = || products.iter().flat_map(|product| &product.resources);
    for product in products {
        let save = |name: &str, text| {
            write(
                &folder.join(format!("examples/{}/{name}", product.name)),
                text,
            )
        };
        for own in product.resources.iter().chain(&product.stateless) {
            for example in &own.docs.examples {
                save(&format!("{}.tf", example.name), &example.text)?;
            }
        }
        for own in &product.stateless {
            if let Some(text) = &own.docs.made_example {
                save(&format!("{}.tf", own.module), text)?;
            }
        }
    }
    let best = resources()
        .rev()
        .max_by_key(|resource| resource.docs.examples.len());
    let main = match best.and_then(|resource| resource.docs.examples.first()) {
        Some(example) => example.text.clone(),
        None => {
            let types = resources().map(|resource| format!("#   {}\n", resource.type_name));
            format!(
                "# No resource has an example. Write one of these here:\n{}",
                String::from_iter(types)
            )
        }
    };
    write(&folder.join("main.tf"), &main)
}

fn write(path: &Path, text: &str) -> Result<()> {
    (fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, text)))
        .with_context(|| format!("cannot write {}", path.display()))
}
