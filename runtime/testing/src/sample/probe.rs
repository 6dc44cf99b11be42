//! Configurations for a search: those that differ in one attribute, and random ones.

use anyhow::Result;
use fastrand::Rng;
use tfsmith_model::Hint;
use tfsmith_plugin::{Attribute, Type, Value};

use super::{Choice, Sampler, Varied, has_force_new, unset, values};

/// One attribute, and small configurations around it.
pub(crate) struct Probe<'a> {
    pub path: &'a str,
    pub attribute: &'static Attribute,
    pub hint: &'a Hint,
    /// Sets the attribute, and what must come with it.
    pub with: Value,
    /// As like `with` as is valid without the attribute.
    pub without: Value,
    /// Different values for it or, if it is a list or a set, for its items. The first is in `with`.
    pub values: Vec<Value>,
}

impl Sampler<'_> {
    /// None if the attribute cannot be set beside those that must be.
    pub fn probe(&self, path: &str) -> Result<Option<Probe<'_>>> {
        let Some(index) = self.nodes.iter().position(|node| node.path == path) else {
            return Ok(None);
        };
        let node = &self.nodes[index];
        let lacking = self.choose_without(index);
        let having = (self.extended(&lacking, index)).unwrap_or_else(|| self.choose([index]));
        if !having.has(index) {
            return Ok(None);
        }
        let with = self.config(&having, &Varied::new())?;
        let mut without = self.config(&lacking, &Varied::new())?;
        crate::value::set(&mut without, path, unset(node.attribute));
        Ok(Some(Probe {
            path: &node.path,
            attribute: node.attribute,
            hint: node.hint,
            values: self.values(index, &having)?,
            with,
            without,
        }))
    }

    fn values(&self, index: usize, choice: &Choice) -> Result<Vec<Value>> {
        let node = &self.nodes[index];
        if let Some(block) = node.block() {
            let first = |index, item| self.value(index, item, &Varied::new());
            let object = |item| self.object(block, &node.children, choice, &first, item);
            let mut objects = vec![object(0)?, object(1)?];
            objects.dedup();
            return Ok(objects);
        }
        let given = node.given.iter().flat_map(|value| match value {
            Value::List(items) => items.clone(),
            whole => vec![whole.clone()],
        });
        let count = node.attribute.allowed.len().max(2);
        let mut found = Vec::new();
        for value in given.chain(values::valid(node.attribute, node.hint, count)) {
            if !found.contains(&value) {
                found.push(value);
            }
        }
        Ok(found)
    }

    /// A random configuration, and one that an update could make of it.
    pub fn random_change(&self, random: &mut Rng) -> Result<[Value; 2]> {
        let mut wanted = Vec::from_iter((0..self.nodes.len()).filter(|_| random.bool()));
        random.shuffle(&mut wanted);
        let first = self.choose(wanted.iter().copied());
        let is_mutable = |index: usize| {
            let is_fixed = |above: usize| {
                let node = &self.nodes[above];
                let is_set = matches!(node.attribute.ty, Type::BlockSet(_));
                node.hint.fixed
                    || node.attribute.force_new
                    || ((is_set || above == index) && has_force_new(node.attribute))
            };
            !self.line(index).any(is_fixed)
        };
        wanted.retain(|index| !is_mutable(*index) || random.usize(..4) > 0);
        wanted
            .extend((0..self.nodes.len()).filter(|own| is_mutable(*own) && random.usize(..4) == 0));
        let second = self.choose(wanted);
        let updatable = self.updatable(&second).into_iter();
        let varied = updatable.flat_map(|(_, varied)| varied);
        let varied = varied.filter(|_| random.bool()).collect();
        Ok([
            self.config(&first, &Varied::new())?,
            self.config(&second, &varied)?,
        ])
    }
}
