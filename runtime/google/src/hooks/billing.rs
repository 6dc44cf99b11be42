//! The project whose quota a request uses.

use tfsmith_rest::hook::prelude::*;

use crate::links::relative_path;
use crate::platform::{Google, QUOTA_PROJECT};
use crate::settings::Billing;

/// Under `user_project_override`, bills the project in the URL, for a resource with no `project`.
#[hook]
pub fn bill_project_in_url(cx: &mut Context, request: &mut Request) -> Result<()> {
    bill_owner(cx, request)
}

pub(super) fn bill_owner(cx: &Context, request: &mut Request) -> Result<()> {
    let project = relative_path(&request.url).and_then(|path| path.split(['/', '?']).nth(1));
    match project.map(str::to_owned) {
        Some(project) if cx.platform::<Google>()?.settings.billing == Billing::Resource => {
            request.set_header(QUOTA_PROJECT, &project)
        }
        _ => Ok(()),
    }
}

/// Under `user_project_override` with no `billing_project`, bills this project.
pub fn bill_project(cx: &Context, request: &mut Request, project: &str) -> Result<()> {
    if cx.platform::<Google>()?.settings.billing == Billing::Resource {
        request.set_header(QUOTA_PROJECT, project)?;
    }
    Ok(())
}
