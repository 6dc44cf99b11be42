//! Schemas, to the wire and, as `read_…`, from it.

use anyhow::{Context, Result, bail};
use tfsmith_model::Type;

use super::messages as wire;
use crate::{
    Attribute, Block, Docs, IdentityAttribute, IdentitySchema, NestedBlock, Nesting, Schema,
};

pub fn schema(schema: Schema) -> wire::Schema {
    wire::Schema {
        version: schema.version,
        block: Some(block(schema.block)),
    }
}

pub fn read_schema(schema: &wire::Schema) -> Result<Schema> {
    Ok(Schema {
        version: schema.version,
        block: read_block(&schema.block)?,
    })
}

pub fn identity(schema: IdentitySchema) -> wire::IdentitySchema {
    let member = |member: IdentityAttribute| wire::IdentityAttribute {
        name: member.name,
        type_json: member.ty.to_json().to_string(),
        required_for_import: member.required,
        optional_for_import: !member.required,
        description: member.description,
    };
    wire::IdentitySchema {
        version: schema.version,
        attributes: schema.attributes.into_iter().map(member).collect(),
    }
}

pub fn read_identity(schema: &wire::IdentitySchema) -> Result<IdentitySchema> {
    let members = schema.attributes.iter().map(|member| {
        Ok(IdentityAttribute {
            name: member.name.clone(),
            ty: read_type(&member.name, &member.type_json)?,
            required: member.required_for_import,
            description: member.description.clone(),
        })
    });
    Ok(IdentitySchema {
        version: schema.version,
        attributes: members.collect::<Result<_>>()?,
    })
}

fn block(block: Block) -> wire::Block {
    wire::Block {
        attributes: block.attributes.into_iter().map(attribute).collect(),
        blocks: block.blocks.into_iter().map(nested_block).collect(),
        description_kind: description_kind(&block.docs),
        description: block.docs.description,
        deprecated: block.docs.deprecation.is_some(),
        deprecation_message: block.docs.deprecation.unwrap_or_default(),
    }
}

fn read_block(block: &Option<wire::Block>) -> Result<Block> {
    let Some(block) = block else {
        return Ok(Block::default());
    };
    Ok(Block {
        attributes: (block.attributes.iter().map(read_attribute)).collect::<Result<_>>()?,
        blocks: (block.blocks.iter().map(read_nested_block)).collect::<Result<_>>()?,
        docs: Docs {
            description: block.description.clone(),
            is_markdown: block.description_kind == wire::DESCRIPTION_MARKDOWN,
            deprecation: block.deprecated.then(|| block.deprecation_message.clone()),
        },
    })
}

fn attribute(own: Attribute) -> wire::Attribute {
    wire::Attribute {
        name: own.name,
        type_json: own.ty.to_json().to_string(),
        required: own.required,
        optional: own.optional,
        computed: own.computed,
        sensitive: own.sensitive,
        write_only: own.write_only,
        description_kind: description_kind(&own.docs),
        description: own.docs.description,
        deprecated: own.docs.deprecation.is_some(),
        deprecation_message: own.docs.deprecation.unwrap_or_default(),
    }
}

fn read_attribute(sent: &wire::Attribute) -> Result<Attribute> {
    Ok(Attribute {
        name: sent.name.clone(),
        ty: read_type(&sent.name, &sent.type_json)?,
        required: sent.required,
        optional: sent.optional,
        computed: sent.computed,
        sensitive: sent.sensitive,
        write_only: sent.write_only,
        docs: Docs {
            description: sent.description.clone(),
            is_markdown: sent.description_kind == wire::DESCRIPTION_MARKDOWN,
            deprecation: sent.deprecated.then(|| sent.deprecation_message.clone()),
        },
    })
}

fn nested_block(nested: NestedBlock) -> wire::NestedBlock {
    wire::NestedBlock {
        name: nested.name,
        block: Some(block(nested.block)),
        nesting: match nested.nesting {
            Nesting::Single => wire::NESTING_SINGLE,
            Nesting::Group => wire::NESTING_GROUP,
            Nesting::List => wire::NESTING_LIST,
            Nesting::Set => wire::NESTING_SET,
            Nesting::Map => wire::NESTING_MAP,
        },
        min_items: nested.min_items,
        max_items: nested.max_items,
    }
}

fn read_nested_block(nested: &wire::NestedBlock) -> Result<NestedBlock> {
    Ok(NestedBlock {
        name: nested.name.clone(),
        block: read_block(&nested.block)?,
        nesting: match nested.nesting {
            wire::NESTING_SINGLE => Nesting::Single,
            wire::NESTING_GROUP => Nesting::Group,
            wire::NESTING_LIST => Nesting::List,
            wire::NESTING_SET => Nesting::Set,
            wire::NESTING_MAP => Nesting::Map,
            other => bail!("the block {} has the unknown nesting {other}", nested.name),
        },
        min_items: nested.min_items,
        max_items: nested.max_items,
    })
}

fn description_kind(docs: &Docs) -> i32 {
    if docs.is_markdown {
        wire::DESCRIPTION_MARKDOWN
    } else {
        0
    }
}

fn read_type(name: &str, json: &str) -> Result<Type> {
    let parsed = serde_json::from_str(json).ok();
    (parsed.as_ref().and_then(Type::from_json))
        .with_context(|| format!("the attribute {name} has the unknown type {json}"))
}
