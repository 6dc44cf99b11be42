//! From a reply to what the handler leaves: the server's values, as they are.

use tfsmith_plugin::{Result, Value};

use crate::engine::UNRETURNED;
use crate::typing::Occasion;
use crate::{Context, Json};

/// How often a list that has moved is read again, to see whether it keeps moving.
const FURTHER_READS: usize = 5;

pub(super) fn reconcile(context: &mut Context, object: &Json, occasion: Occasion) -> Result<()> {
    let mut latest = None;
    if occasion == Occasion::Update && !ignored_in(context, object)?.is_empty() {
        // A replica that is behind looks like a server that ignored the update.
        context.look_for(context.patience().replication, |context| {
            latest = context.fetch()?.or(latest.take());
            let ignored = ignored_in(context, latest.as_ref().unwrap_or(object))?;
            Ok(ignored.is_empty().then_some(()))
        })?;
    }
    take(context, latest.as_ref().unwrap_or(object))?;
    if occasion == Occasion::Refresh && context.data.has_moved_items() {
        learn_unordered(context)?;
    }
    Ok(())
}

/// Someone's change of order stays as it is, and the order of a server's hash table does not.
fn learn_unordered(context: &mut Context) -> Result<()> {
    let first = context.data.clone();
    for _ in 0..FURTHER_READS {
        let Some(object) = context.fetch()? else {
            break;
        };
        take(context, &object)?;
        context.data.learn_unordered(&first);
        if !context.data.has_moved_items() {
            break;
        }
    }
    Ok(())
}

/// The planned changes that `object` lacks. The handler's values stay as they are.
pub(super) fn ignored_in(context: &mut Context, object: &Json) -> Result<Vec<String>> {
    let before = context.data.clone();
    let ignored = take(context, object).map(|()| context.data.ignored_changes());
    *context.data = before;
    ignored
}

fn take(context: &mut Context, object: &Json) -> Result<()> {
    let absent = context.absent_address(object);
    let kept: Vec<Value> = (absent.iter().map(|name| context.get(name).clone())).collect();
    context.flatten_body(object)?;
    for (name, value) in absent.iter().zip(kept) {
        context.set(name, value)?;
    }
    let note = (!absent.is_empty()).then_some(absent);
    context.data.set_note(UNRETURNED, note.into());
    context.note_exact_address();
    context.note_spelled_address();

    let resource = context.resource()?;
    let hooks = &resource.hooks;
    let may_be_a_hooks = !(hooks.custom_create.is_empty()
        && hooks.post_create.is_empty()
        && hooks.custom_import.is_empty());
    if resource.own_id.is_some() || !may_be_a_hooks {
        context.refresh_id()?;
    }
    Ok(())
}
