//! The keys that say how a change gets on: `job`, `ready` and `gone_when`.

use super::keys::{text, texts};
use crate::definition::{self as def, Action};
use crate::ir::{Condition, Readiness, api};
use crate::model::Write;

pub(super) fn task(definition: &def::Resource) -> Option<api::Task> {
    let job = definition.job.as_ref()?;
    let all = [
        (Action::Create, Write::Create),
        (Action::Update, Write::Update),
        (Action::Delete, Write::Delete),
    ];
    let starts = |action: &Action| job.actions.as_ref().is_none_or(|own| own.contains(action));
    Some(api::Task {
        writes: (all
            .into_iter()
            .filter(|(action, _)| starts(action))
            .map(|(_, write)| write))
        .collect(),
        found_at: texts(&job.found_at),
        url: text(&job.url),
        id: text(&job.id).unwrap_or_else(|| "id".to_owned()),
        link: text(&job.link),
        status: text(&job.status).unwrap_or_else(|| "status".to_owned()),
        succeeded: texts(&job.succeeded),
        failed: texts(&job.failed),
        message: text(&job.message),
        result: text(&job.result),
    })
}

pub(super) fn readiness(definition: &def::Resource) -> Option<Readiness> {
    definition.ready.as_ref().map(|ready| Readiness {
        path: ready.path.value.clone(),
        pending: texts(&ready.pending),
        failed: texts(&ready.failed),
    })
}

pub(super) fn gone_when(definition: &def::Resource) -> Vec<Condition> {
    let condition = |own: &def::Condition| Condition {
        path: own.path.value.clone(),
        values: texts(&own.values),
    };
    definition.gone_when.iter().map(condition).collect()
}
