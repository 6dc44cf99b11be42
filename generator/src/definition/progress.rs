//! How an API says that a change is under way, done or undone. Each path is dotted JSON names.

use super::declare::record;
use super::sections::Action;
use super::values::{Text, Texts};
use crate::diagnostic::Spanned;

record! {
    Job("job", unknown: Error, required: succeeded) {
        /// The writes that start one. All three by default.
        actions: Option<Vec<Action>>,
        /// The paths at which the reply to a write may hold a job, or a list of them. Without any, a reply with the status 202 is the job.
        found_at: Texts,
        /// A job's URL, with `{{job_id}}` for its id. By default its `link`, or else the reply's `Location`. An `Operation-Location` header comes before all.
        url: Text,
        /// The path to that id in a job. `id` by default.
        id: Text,
        /// The path to a job's own URL.
        link: Text,
        /// The path to its status. `status` by default.
        status: Text,
        /// The statuses of a job that ended well, in any case.
        succeeded: Texts,
        /// Those of one that failed. Without any, a job that ends with a `message` has failed.
        failed: Texts,
        /// The path to the cause of a failure.
        message: Text,
        /// The path to the object that a create made, to its id, or to its URL.
        result: Text,
    }
}

record! {
    Ready("ready", unknown: Error, required: path pending) {
        /// The path to the object's status.
        path: Spanned<String>,
        /// The statuses that pass by themselves. A create or an update waits until it has another.
        pending: Texts,
        /// The statuses with which it then fails.
        failed: Texts,
    }
}

record! {
    Condition("condition", unknown: Error, required: path) {
        /// The path to a value in the object.
        path: Spanned<String>,
        /// The values for which it holds, in any case. By default all but null, `false`, zero and empty ones.
        values: Texts,
    }
}
