//! What a type of ours lacks of the fallback's, so that a configuration or state would not carry over.

use std::collections::BTreeMap;

use anyhow::Result;
use tfsmith_model::Type;

use crate::{Attribute, Block, IdentitySchema, NestedBlock, Provider, Subject};

/// Each gap is a phrase that follows "it". The fallback may be asked about a type that it lacks.
pub fn gaps(own: &dyn Provider, fallback: &dyn Provider, subject: Subject) -> Result<Vec<String>> {
    let hooks = own.missing_hooks(subject).iter();
    let mut gaps = Gaps(
        hooks
            .map(|hook| format!("lacks the hook `{hook}`"))
            .collect(),
    );
    let [ours, theirs] = [own, fallback].map(|side| side.schema(subject).into_result());
    if let (Some(ours), Some(theirs)) = (ours?, theirs?) {
        if ours.version < theirs.version {
            (gaps.0).push(format!("lacks schema version {}", theirs.version));
        }
        gaps.block("", &ours.block, &theirs.block);
    }
    if let Subject::Resource(name) = subject {
        let [ours, theirs] = [own, fallback].map(|side| side.identity_schema(name).into_result());
        let (ours, theirs) = (ours?, theirs?);
        if theirs.is_some() && ours.as_ref().map(identity) != theirs.as_ref().map(identity) {
            gaps.0.push("lacks the same identity".to_owned());
        }
    }
    Ok(gaps.0)
}

struct Gaps(Vec<String>);

impl Gaps {
    fn add(&mut self, verb: &str, path: &str, rest: &str) {
        self.0.push(format!("{verb} `{path}`{rest}"));
    }

    fn block(&mut self, prefix: &str, ours: &Block, theirs: &Block) {
        let attributes = BTreeMap::from_iter(ours.attributes.iter().map(|own| (&own.name, own)));
        let blocks = BTreeMap::from_iter(ours.blocks.iter().map(|own| (&own.name, own)));
        for theirs in &theirs.attributes {
            let path = format!("{prefix}{}", theirs.name);
            match attributes.get(&theirs.name) {
                Some(ours) => self.attribute(&path, ours, theirs),
                None => self.add("lacks the attribute", &path, ""),
            }
        }
        for theirs in &theirs.blocks {
            let path = format!("{prefix}{}", theirs.name);
            match blocks.get(&theirs.name) {
                Some(ours) => self.nested(&path, ours, theirs),
                None => self.add("lacks the block", &path, ""),
            }
        }
        let attributes = ours.attributes.iter().filter(|own| own.required);
        let blocks = ours.blocks.iter().filter(|own| own.min_items > 0);
        for name in (attributes.map(|own| &own.name)).chain(blocks.map(|own| &own.name)) {
            if theirs.names().all(|own| own != name) {
                self.add("requires", &format!("{prefix}{name}"), ", which is new");
            }
        }
    }

    fn nested(&mut self, path: &str, ours: &NestedBlock, theirs: &NestedBlock) {
        let most = |block: &NestedBlock| match block.max_items {
            0 => i64::MAX,
            most => most,
        };
        if ours.nesting != theirs.nesting {
            self.add("has", path, " with another type");
        } else if ours.min_items > theirs.min_items || most(ours) < most(theirs) {
            self.add("has narrower limits on", path, "");
        }
        self.block(&format!("{path}."), &ours.block, &theirs.block);
    }

    fn attribute(&mut self, path: &str, ours: &Attribute, theirs: &Attribute) {
        let is_argument = |own: &Attribute| own.required || own.optional;
        for (differs, verb, rest) in [
            (
                is_argument(theirs) && !is_argument(ours),
                "does not take",
                "",
            ),
            (ours.required && !theirs.required, "requires", ""),
            (theirs.computed && !ours.computed, "does not compute", ""),
            (theirs.sensitive && !ours.sensitive, "does not hide", ""),
            (theirs.write_only && !ours.write_only, "keeps", " in state"),
            (
                ours.write_only && !theirs.write_only,
                "drops",
                " from state",
            ),
        ] {
            if differs {
                self.add(verb, path, rest);
            }
        }
        self.ty(path, &ours.ty, &theirs.ty);
    }

    fn ty(&mut self, path: &str, ours: &Type, theirs: &Type) {
        match (ours, theirs) {
            (Type::List(ours), Type::List(theirs))
            | (Type::Set(ours), Type::Set(theirs))
            | (Type::Map(ours), Type::Map(theirs)) => self.ty(path, ours, theirs),
            (Type::Object(ours), Type::Object(theirs)) => {
                for (name, theirs) in theirs {
                    let path = format!("{path}.{name}");
                    match ours.get(name) {
                        Some(ours) => self.ty(&path, ours, theirs),
                        None => self.add("lacks the attribute", &path, ""),
                    }
                }
            }
            _ if ours == theirs => {}
            _ => self.add("has", path, " with another type"),
        }
    }
}

/// Both sides write it, the fallback in its lists, so ours may have no more than theirs either.
fn identity(schema: &IdentitySchema) -> (i64, BTreeMap<&str, &Type>) {
    let members = schema.attributes.iter();
    let members = members.map(|member| (member.name.as_str(), &member.ty));
    (schema.version, members.collect())
}
