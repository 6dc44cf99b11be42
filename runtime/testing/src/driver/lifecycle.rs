//! One object's whole life.

use std::cmp::Reverse;

use anyhow::{Context, Result, ensure};
use tfsmith_model::{Value, path};
use tfsmith_protocol::Instance;

use super::run::Run;
use super::terraform::{exists, id};
use crate::mock::Snapshot;
use crate::sample::{Choice, Varied};

/// With more values than this, those of one depth are removed together, or the time would grow with their square.
const MOST_SINGLE_REMOVALS: usize = 100;

/// The object under test, and the configuration that made it.
struct Life {
    choice: Choice,
    varied: Varied,
    instance: Instance,
    has_drifted: bool,
}

impl Run<'_> {
    pub fn lifecycle(&self) -> Result<()> {
        let choice = self.sampler.full();
        let updates = self.sampler.updatable(&choice);
        let mut life = Life {
            varied: (updates
                .iter()
                .flat_map(|(_, varied)| self.sampler.switches(varied)))
            .collect(),
            choice,
            instance: Instance::default(),
            has_drifted: false,
        };
        life.instance = self
            .converge(&life.instance, &self.config(&life)?)
            .context("create")?;
        // With no baseline, a read shows what the server has filled in, as an import does.
        match self.case.settles {
            true => self.imports(&self.terraform.refresh_later(&life.instance)?)?,
            false => self.imports(&life.instance)?,
        }
        for (attribute, varied) in &updates {
            (self.change(&mut life, varied)).with_context(|| format!("update of `{attribute}`"))?;
        }
        if self.case.clears {
            self.switch_off(&mut life, &updates)?;
        }
        self.replacements(&mut life)?;
        if self.case.clears {
            self.remove_values(&mut life)?;
        }
        if self.case.can_vanish {
            self.vanish(&life).context("an object that vanished")?;
        }
        self.destroy(&life.instance).context("destroy")
    }

    fn config(&self, life: &Life) -> Result<Value> {
        self.sampler.config(&life.choice, &life.varied)
    }

    /// Gives some attributes their other values. The first change that a read can see is then
    /// undone behind Terraform's back.
    fn change(&self, life: &mut Life, attributes: &Varied) -> Result<()> {
        let before = self.mock.snapshot();
        life.varied = &life.varied ^ attributes;
        let config = self.config(life)?;
        let changed = self.converge(&life.instance, &config)?;
        let prior = std::mem::replace(&mut life.instance, changed);
        let is_read = |node: &usize| {
            let path = self.sampler.path(*node);
            !path::lineage(path).any(|own| self.case.hint(own).unread)
                && self.at(&prior.state, path) != self.at(&life.instance.state, path)
        };
        let is_visible =
            self.case.reads && id(&prior) == id(&life.instance) && attributes.iter().any(is_read);
        if is_visible && !life.has_drifted {
            life.has_drifted = true;
            life.instance = self
                .drift(&life.instance, &config, before)
                .context("drift")?;
        }
        Ok(())
    }

    fn switch_off(&self, life: &mut Life, updates: &[(&str, Varied)]) -> Result<()> {
        for (attribute, varied) in updates {
            let switches = self.sampler.switches(varied);
            if !switches.is_empty() {
                (self.change(life, &switches))
                    .with_context(|| format!("turning off `{attribute}`"))?;
            }
        }
        Ok(())
    }

    /// The SDK's typing cannot tell a block whose values are gone from no block.
    fn remove_values(&self, life: &mut Life) -> Result<()> {
        let mut nodes = self.sampler.removable(&life.choice, self.case.settles);
        let depth = |node: &usize| Reverse(self.sampler.line(*node).count());
        let is_large = nodes.len() > MOST_SINGLE_REMOVALS;
        if is_large {
            nodes.sort_by_cached_key(depth);
        }
        for step in nodes.chunk_by(|one, other| is_large && depth(one) == depth(other)) {
            for node in step {
                life.choice = self.sampler.without(&life.choice, *node);
            }
            life.instance =
                (self.converge(&life.instance, &self.config(life)?)).with_context(|| {
                    let others = if step.len() > 1 {
                        " and all else that lies as deep"
                    } else {
                        ""
                    };
                    format!("removal of `{}`{others}", self.sampler.path(step[0]))
                })?;
        }
        Ok(())
    }

    fn drift(&self, instance: &Instance, config: &Value, outside: Snapshot) -> Result<Instance> {
        self.mock.restore(outside);
        let read = self.terraform.refresh(instance).context("refresh")?;
        let plan = self.terraform.plan(&read, config)?;
        ensure!(
            !self.changes(&read.state, &plan.instance.state).is_empty(),
            "the object was changed back outside Terraform, and the plan is empty"
        );
        self.converge(&read, config)
    }

    /// Plans a change to each immutable attribute, and applies one.
    fn replacements(&self, life: &mut Life) -> Result<()> {
        let mut replacing = Vec::new();
        for node in self.sampler.immutable(&life.choice) {
            let path = self.sampler.path(node);
            let replaces = self.replaces(life, node);
            if replaces.with_context(|| format!("replacement for `{path}`"))? {
                replacing.push(node);
            }
        }
        // One that leaves the object's name alone can also drift.
        let keeps_name = |node: &&usize| !self.case.hint(self.sampler.path(**node)).names_object;
        // An object that cannot be deleted keeps its name taken.
        replacing.retain(|node| self.case.deletes || !keeps_name(&node));
        let Some(node) = replacing.iter().find(keeps_name).or(replacing.last()) else {
            return Ok(());
        };
        (self.change(life, &Varied::from([*node])))
            .with_context(|| format!("replacement for `{}`", self.sampler.path(*node)))
    }

    /// Whether a change to an attribute is planned, as a hook may find the two values the same.
    fn replaces(&self, life: &Life, node: usize) -> Result<bool> {
        let varied = &life.varied ^ &Varied::from([node]);
        let config = self.sampler.config(&life.choice, &varied)?;
        let plan = self.terraform.plan(&life.instance, &config)?;
        let path = self.sampler.path(node);
        let changes = self.at(&plan.instance.state, path) != self.at(&life.instance.state, path);
        ensure!(
            !plan.requires_replace.is_empty() || !changes,
            "the plan updates the object in place"
        );
        Ok(!plan.requires_replace.is_empty())
    }

    fn vanish(&self, life: &Life) -> Result<()> {
        let present = self.mock.snapshot();
        self.mock.restore(Snapshot::default());
        let read = self
            .terraform
            .refresh_later(&life.instance)
            .context("refresh")?;
        ensure!(!exists(&read), "it stays in the state");
        self.mock.restore(present);
        Ok(())
    }

    fn destroy(&self, instance: &Instance) -> Result<()> {
        self.terraform.destroy(instance)?;
        if self.case.deletes {
            let read = self.terraform.refresh_later(instance).context("refresh")?;
            ensure!(!exists(&read), "the object is still there");
        }
        Ok(())
    }
}
