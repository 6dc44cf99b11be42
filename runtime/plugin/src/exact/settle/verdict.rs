//! What it means that a value came back otherwise than it was sent.

use super::walk::Place;
use crate::Value;
use crate::exact::baseline::Origin;
use crate::exact::likeness::{is_blank, is_mask, resembles};

#[derive(Clone, Copy)]
pub(super) enum Verdict {
    /// It is the server's form of what was sent.
    Form,
    /// The same, though nothing shows that the two mean the same.
    DoubtfulForm,
    /// It is no form of it, and the next plan is to try again.
    Drift,
    /// The server did not take away what someone else put here.
    Lingers,
    /// The server did not make the change.
    Ignored,
}

pub(super) fn verdict(place: &Place, is_update: bool) -> Verdict {
    let (sent, came) = (
        place.node.written(place.planned),
        place.node.written(place.reply),
    );
    if place.known.has_form(place.node, place.planned, place.reply) || is_mask(&came) {
        return Verdict::Form;
    }
    // No update sends a value that forces a replacement, and to try again would replace the object.
    let is_sendable = !place.attribute.force_new;
    let is_changed = is_update && place.is_changed();
    if is_sendable && is_changed && place.is_unmoved() {
        return match sent {
            Value::Null => of_removal(place, &came),
            _ => of_change(place, &sent, &came),
        };
    }

    // A boolean has no other spelling, and neither has a value that used to come back as it was sent.
    let is_flipped = matches!((&sent, &came), (Value::Bool(_), Value::Bool(_)));
    let was_verbatim = is_update && !is_changed && place.known.forms == place.known.renewed().forms;
    if sent.is_null() || resembles(&sent, &came) {
        Verdict::Form
    } else if is_sendable && (is_flipped || was_verbatim) {
        Verdict::Drift
    } else if place.is_secret {
        Verdict::Form
    } else {
        Verdict::DoubtfulForm
    }
}

/// A value was taken out of the configuration, and is still there.
fn of_removal(place: &Place, came: &Value) -> Verdict {
    let default = place.attribute.server_default.map(|own| Value::from(*own));
    let is_default = default.is_some_and(|own| place.node.written(&own) == *came);
    if place.attribute.variant && matches!(came, Value::Map(_)) {
        Verdict::Ignored
    } else if is_default || may_stand_for_null(place, place.prior) {
        Verdict::Form
    } else {
        of_unremoved(place.known.origin)
    }
}

/// A value or an item that an update was to take away is still there.
pub(super) fn of_unremoved(origin: Origin) -> Verdict {
    match origin {
        Origin::Ours => Verdict::Ignored,
        Origin::Drift => Verdict::Lingers,
        Origin::Unknown => Verdict::DoubtfulForm,
    }
}

/// A value was set or changed, and the reply is what it was before.
fn of_change(place: &Place, sent: &Value, came: &Value) -> Verdict {
    let was_respelled = place.known.forms != place.known.renewed().forms;
    if came.is_null() {
        let is_never_returned = place.is_secret || (was_respelled && !is_blank(place.prior));
        return match is_never_returned || may_stand_for_null(place, sent) {
            true => Verdict::Form,
            false => Verdict::Ignored,
        };
    }
    match (resembles(sent, came), was_respelled) {
        (true, true) => Verdict::Form,
        (true, false) if place.known.origin == Origin::Unknown => Verdict::Form,
        // A secret that comes back as something else may come back the same for any value.
        (false, true) if place.is_secret => Verdict::DoubtfulForm,
        _ => Verdict::Ignored,
    }
}

/// Many servers answer null with an empty value, or the reverse. A limit of none is no limit of 0.
fn may_stand_for_null(place: &Place, value: &Value) -> bool {
    let is_number_or_flag = matches!(value, Value::Bool(_) | Value::Int(_) | Value::Float(_));
    is_blank(&place.node.written(value)) && !(place.attribute.nullable && is_number_or_flag)
}
