//! Where two published schemas differ. Descriptions do not count.

use anyhow::Result;
use tfsmith_model::Value;
use tfsmith_model::comparison::{Difference, Harm, Pair};
use tfsmith_protocol::{Block, Docs, IdentitySchema, Provider, Schema};

use super::judge::Judge;

pub(super) fn differences(
    name: &str,
    schemas: Pair<&Schema>,
    providers: Pair<&dyn Provider>,
) -> Result<Vec<Difference>> {
    let mut judge = of_blocks(schemas);
    let identities = providers.map(|own| own.identity_schema(name).into_result().map(identity));
    judge.parts(
        Harm::Schema,
        "identity_schema",
        identities.transpose()?.as_ref(),
    );
    Ok(judge.found)
}

/// All but the identity, which a data source lacks.
pub(super) fn of_blocks(schemas: Pair<&Schema>) -> Judge {
    let mut judge = Judge::new("start");
    let versions = schemas.map(|own| own.version.to_string());
    judge.texts(Harm::Schema, "schema_version", versions);
    judge.parts(
        Harm::Schema,
        "schema",
        schemas.map(|own| block(&own.block)).as_ref(),
    );
    judge
}

fn block(own: &Block) -> Value {
    let attributes = own.attributes.iter().map(|own| {
        let flags = [
            ("required", own.required),
            ("optional", own.optional),
            ("computed", own.computed),
            ("sensitive", own.sensitive),
            ("write-only", own.write_only),
        ];
        let flags = flags
            .into_iter()
            .filter_map(|(word, holds)| holds.then_some(word));
        let words = Vec::from_iter(flags.chain(deprecation(&own.docs))).join(" ");
        let described = match &own.nested {
            None => format!("{words} {:?}", own.ty).into(),
            Some(nested) => {
                let attributes = nested.attributes.clone();
                let mut inner = block(&Block {
                    attributes,
                    ..Block::default()
                });
                inner.put(
                    "(attribute)",
                    format!("{words} {:?}", nested.nesting).into(),
                );
                inner
            }
        };
        (own.name.clone(), described)
    });
    let blocks = own.blocks.iter().map(|nested| {
        let (least, most) = (nested.min_items, nested.max_items);
        let mut inner = block(&nested.block);
        inner.put(
            "(block)",
            format!("{:?} of {least} to {most}", nested.nesting).into(),
        );
        (nested.name.clone(), inner)
    });
    let mark = deprecation(&own.docs).map(|word| (format!("({word})"), true.into()));
    Value::map(attributes.chain(blocks).chain(mark))
}

fn deprecation(docs: &Docs) -> Option<&'static str> {
    docs.deprecation.as_ref().map(|_| "deprecated")
}

fn identity(schema: Option<IdentitySchema>) -> Value {
    schema.map_or(Value::Null, |schema| {
        let members = schema.attributes.into_iter().map(|own| {
            let presence = if own.required { "required" } else { "optional" };
            (own.name, Value::from(format!("{presence} {:?}", own.ty)))
        });
        Value::map(members.chain([("(version)".to_owned(), schema.version.into())]))
    })
}
