//! Holds the constants of a call against the types of a hook's parameters.

use crate::ir::Argument;

/// The arguments as the types want them, or `None` if one does not fit.
/// Those that name an attribute are added to `fields`.
pub(super) fn fit(
    arguments: &[Argument],
    types: &[impl AsRef<str>],
    fields: &mut Vec<String>,
) -> Option<Vec<Argument>> {
    (arguments.len() == types.len()).then_some(())?;
    arguments
        .iter()
        .zip(types)
        .map(|(argument, ty)| fit_one(argument, ty.as_ref(), fields))
        .collect()
}

fn fit_one(argument: &Argument, ty: &str, fields: &mut Vec<String>) -> Option<Argument> {
    let fits = match (argument, ty) {
        (Argument::String(path), "Field") => {
            fields.push(path.clone());
            true
        }
        (Argument::String(_), "&str")
        | (Argument::Bool(_), "bool")
        | (Argument::Float(_), "f64")
        | (Argument::Int(_), "i64") => true,
        (Argument::Int(number), "f64") => return Some(Argument::Float(*number as f64)),
        (Argument::Int(number), "u64" | "usize") => *number >= 0,
        (Argument::Int(number), "u32") => u32::try_from(*number).is_ok(),
        (Argument::Int(number), "u16") => u16::try_from(*number).is_ok(),
        (Argument::List(items), _) => {
            let item = ty.strip_prefix("&[")?.strip_suffix(']')?;
            return fit(items, &vec![item; items.len()], fields).map(Argument::List);
        }
        (Argument::Tuple(items), _) => {
            let members = members(ty.strip_prefix('(')?.strip_suffix(')')?);
            return fit(items, &members, fields).map(Argument::Tuple);
        }
        _ => false,
    };
    fits.then(|| argument.clone())
}

/// Splits a tuple's types at the commas that are not inside one of them.
fn members(types: &str) -> Vec<&str> {
    let mut depth = 0;
    let at_top_comma = |letter| {
        depth += i32::from(matches!(letter, '(' | '[')) - i32::from(matches!(letter, ')' | ']'));
        letter == ',' && depth == 0
    };
    types.split(at_top_comma).collect()
}
