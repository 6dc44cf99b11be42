//! `tfsmith test --live`: the lifecycle against the real API.

mod plan;
mod program;
mod report;

use std::io::{self, BufRead};
use std::num::NonZeroUsize;

use anyhow::{Context, Result, ensure};

use super::generate::Generated;
use super::{ReportFormat, Status, console};
use crate::model::live::Order;
use plan::Plan;
use program::Interrupts;
use report::Report;

#[derive(clap::Args)]
#[command(next_help_heading = "Against the real API")]
pub(super) struct Options {
    /// Create, change and destroy objects on the API that the environment names
    #[arg(long)]
    pub live: bool,

    /// Test only this type, even a singleton or one with no delete; repeat for several
    #[arg(long = "resource", value_name = "TYPE", requires = "live")]
    resources: Vec<String>,

    /// Do not ask before creating objects
    #[arg(long, short, requires = "live")]
    yes: bool,

    /// How many objects to change at a time
    #[arg(long, value_name = "N", default_value = "1", requires = "live")]
    jobs: NonZeroUsize,

    /// The form of the report
    #[arg(long, default_value = "text", requires = "live")]
    format: ReportFormat,
}

pub(super) fn run(options: &Options, generated: &Generated) -> Result<Status> {
    let plans = Plan::of_each_provider(generated, &options.resources)?;
    let run = run_name();
    for plan in &plans {
        console::report(plan.describe(&run));
    }
    let busy = Vec::from_iter(plans.iter().filter(|plan| plan.has_work()));
    if !busy.is_empty() && !options.yes {
        confirm()?;
    }

    let programs = busy
        .iter()
        .map(|plan| program::build(generated, &plan.provider.name));
    let programs = programs.collect::<Result<Vec<_>>>()?;
    let interrupts = Interrupts::catch()?;
    let mut report = Report::new(&plans);
    for (plan, program) in busy.into_iter().zip(programs) {
        let order = Order {
            run: run.clone(),
            journal: plan.journal.clone(),
            jobs: options.jobs.get(),
            kinds: plan.kinds.clone(),
            tested: plan.tested.clone(),
        };
        if !program.carry_out(&order, &interrupts, |event| report.take(event))? {
            report.break_off();
        }
    }
    report.print(options.format)?;
    let falls_short = interrupts.came() || (report.has_skipped() && !options.resources.is_empty());
    Ok(Status::success_if(report.is_clean() && !falls_short))
}

fn confirm() -> Result<()> {
    console::report("Type `yes` to go on: ");
    let mut answer = String::new();
    (io::stdin().lock().read_line(&mut answer)).context("cannot read the answer")?;
    if answer.is_empty() {
        console::report("\n");
    }
    ensure!(
        ["yes", "y"].contains(&answer.trim().to_lowercase().as_str()),
        "nothing was sent to the API, as the answer was not `yes`; --yes skips the question"
    );
    Ok(())
}

/// Consonants spell no word, and pass nearly every rule for names.
fn run_name() -> String {
    let letters = std::iter::repeat_with(|| fastrand::choice(b"bcdfghjklmnpqrstvwxz"));
    letters
        .flatten()
        .take(5)
        .map(|letter| char::from(*letter))
        .collect()
}
