//! The generated program that drives both providers.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::cli::cargo::copy_program;
use crate::cli::console;
use crate::cli::generate::Generated;
use crate::emit::{self, tests};
use crate::ir::Product;
use crate::model::comparison::{Order, Verdict};

/// The program for one provider. It works on copies, so that the output may change meanwhile.
pub(super) struct Program {
    /// Our provider's binary.
    pub provider: PathBuf,
    pub products: Vec<Product>,
    binary: PathBuf,
    folder: TempDir,
}

impl Program {
    /// One for each provider that holds a chosen product.
    pub fn build(mut generated: Generated, release: bool) -> Result<Vec<Self>> {
        let names = Vec::from_iter(generated.providers().map(|own| own.name.clone()));
        let (cargo, mut programs) = (generated.cargo()?, Vec::new());
        for (name, provider) in names.iter().zip(generated.build(release)?) {
            let folder = TempDir::with_prefix("tfsmith-").context("cannot make a folder")?;
            let copied = |built: PathBuf| copy_program(&built, folder.path());
            let (package, example) = (emit::provider_package(name), tests::comparer(name));
            let products = (generated.products).extract_if(.., |own| own.provider.name == *name);
            programs.push(Self {
                provider: copied(provider)?,
                products: products.collect(),
                binary: copied(cargo.build_example(&package, &example, release)?)?,
                folder,
            });
        }
        // Ctrl-C ends the program, and this process lives on to remove the folders.
        ctrlc::set_handler(|| {})?;
        Ok(programs)
    }

    pub fn carry_out(&self, order: &Order) -> Result<Vec<Verdict>> {
        let total = order.products.iter().map(|(_, cases)| cases.len()).sum();
        if total == 0 {
            return Ok(Vec::new());
        }
        console::status("Comparing", console::count(total, "resource"));
        let mut child = (Command::new(&self.binary).env("TMPDIR", self.folder.path()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", self.binary.display()))?;
        let (mut input, output) = (child.stdin.take().zip(child.stdout.take()))
            .context("the comparison has no input or output")?;
        (input.write_all(&serde_json::to_vec(order)?)).context("cannot start the comparison")?;
        drop(input);

        let progress = console::progress("Comparing", total);
        let verdicts = (BufReader::new(output).lines())
            .map(|line| Ok(serde_json::from_str(&line?)?))
            .inspect(|_| progress.inc(1))
            .collect::<Result<_>>();
        ensure!(child.wait()?.success(), "the comparison did not finish");
        verdicts.context("cannot read what the comparison found")
    }
}
