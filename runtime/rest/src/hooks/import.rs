//! Whole steps, most of them of an import.

use crate::hook::prelude::*;
use crate::match_form;

/// Imports by these forms, tried in order, and sets the id from the resource's template.
#[hook]
pub fn import_by(cx: &mut Context, forms: &[&str]) -> Result<()> {
    cx.match_import(forms)?;
    cx.refresh_id()
}

/// Splits an attribute by the first of these forms that it has. Each placeholder that names an
/// attribute sets it, and any other, such as `{{%_}}`, only matches.
#[hook]
pub fn split_attribute(cx: &mut Context, field: Field, forms: &[&str]) -> Result<()> {
    let text = cx.text(field).to_owned();
    let parts = forms
        .iter()
        .find_map(|form| match_form(form, &text))
        .with_context(|| {
            format!(
                "{field} is {text:?}, which has none of these forms: {}",
                forms.join(", ")
            )
        })?;
    for (name, value) in parts {
        if cx.has_attribute(name) {
            cx.set(name, value)?;
        }
    }
    Ok(())
}

/// Sets an attribute to a filled template.
#[hook]
pub fn set_attribute(cx: &mut Context, field: Field, template: &str) -> Result<()> {
    let value = cx.fill(template)?;
    cx.set(field, value)
}

/// Sets attributes to zero.
#[hook]
pub fn clear_attributes(cx: &mut Context, fields: &[Field]) -> Result<()> {
    (fields.iter()).try_for_each(|field| cx.set(field, Value::Null))
}

/// Sets the id to a filled template.
#[hook]
pub fn set_id(cx: &mut Context, template: &str) -> Result<()> {
    let id = cx.fill_id(template)?;
    cx.set_id(id);
    Ok(())
}

/// Matches the id against forms whose placeholders need not be attributes, and sets each attribute
/// to its template. A placeholder that the matching form lacks takes its usual value.
#[hook]
pub fn import_into(cx: &mut Context, forms: &[&str], attributes: &[(Field, &str)]) -> Result<()> {
    if cx.id().is_empty() {
        import_by(cx, &[])?;
    }
    let id = cx.id().to_owned();
    let parts = forms.iter().find_map(|form| match_form(form, &id));
    let parts = parts.with_context(|| {
        format!(
            "the import id {id:?} has none of these forms: {}",
            forms.join(", ")
        )
    })?;
    for (field, template) in attributes {
        let value = cx.fill_with(template, |name, _| {
            match parts.iter().find(|(own, _)| *own == name) {
                Some((_, value)) => Ok((*value).to_owned()),
                None => cx.placeholder(name),
            }
        })?;
        cx.set(field, value)?;
    }
    cx.refresh_id()
}

/// An update that sends nothing, for a resource whose changeable attributes live in state only.
#[hook]
pub fn change_state_only(_cx: &mut Context) -> Result<()> {
    Ok(())
}
