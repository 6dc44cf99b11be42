//! What one resource wants changed in a policy that others share.

use super::policy::{AuditConfig, Binding, Policy};

/// Each can be made again, to the policy as it is by then.
#[derive(Clone)]
pub(super) enum Edit {
    Add(Binding),
    Subtract(Binding),
    Replace(Binding),
    Remove(Binding),
    Audit(AuditConfig),
    /// For the service of this name.
    StopAuditing(String),
}

impl Edit {
    pub fn apply(&self, policy: &mut Policy) {
        match self {
            Self::Add(binding) => policy.add(binding),
            Self::Subtract(binding) => policy.subtract(binding),
            Self::Replace(binding) => policy.replace(binding),
            Self::Remove(binding) => policy.remove(binding),
            Self::Audit(config) => {
                policy.stop_auditing(&config.service);
                policy.audit_configs.push(config.clone());
            }
            Self::StopAuditing(service) => policy.stop_auditing(service),
        }
    }
}
