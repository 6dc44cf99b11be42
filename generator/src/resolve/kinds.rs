//! What a resource has by being a Kubernetes kind: an identity, and the hooks of every object.

use super::resource::{Resolver, text};
use crate::ir::{self, Argument, Field, IdentityMember, Leaf, Presence, Signature, Slot};

/// What the API calls a resource's objects.
pub(super) struct Kind {
    api_version: String,
    name: String,
    namespaced: bool,
}

impl Resolver<'_> {
    /// `None` on a platform that has no kinds, or after an error.
    pub fn object_kind(&mut self, fields: &[Field]) -> Option<Kind> {
        let definition = self.definition;
        let url = definition.base_url.as_ref();
        let url = url.filter(|_| self.conventions.kinds)?;
        let (api_version, name) = (api_version(url), text(&definition.kind));
        if api_version.is_none() {
            (self.diagnostics)
                .error(url.span, "this URL names no API version")
                .help("start it with `api/<version>/` or `apis/<group>/<version>/`");
        }
        let resource = &definition.name;
        if name.is_none() {
            (self.diagnostics)
                .error(resource.span, format!("`{resource}` has no `kind`"))
                .help("give the one that its manifests have, such as `kind: Lease`");
        }
        if ir::attribute_at(fields, "metadata.name").is_none() {
            (self.diagnostics)
                .error(
                    resource.span,
                    format!("`{resource}` has no field `metadata.name`"),
                )
                .help("every kind needs a `metadata` object among its `properties`");
            return None;
        }
        Some(Kind {
            api_version: api_version?,
            name: name?,
            namespaced: ir::attribute_at(fields, "metadata.namespace").is_some(),
        })
    }

    /// A plan gives an item of a list the computed values of whichever item had its place before.
    /// Those are not sent, so that the server fills in its own.
    pub fn guard_list_items(&mut self, fields: &mut [Field], in_list: bool) {
        if !self.conventions.kinds {
            return;
        }
        for field in fields {
            if let Some(send) = &mut field.send
                && in_list
                && field.presence == Presence::OptionalComputed
                && send.hook.is_none()
            {
                send.hook = self.binder.built_in(
                    "send_if_configured",
                    Vec::new(),
                    Signature::Expand,
                    field.span,
                    self.diagnostics,
                );
            }
            match &mut field.kind {
                ir::Kind::Objects { fields, collection } if !collection.set => {
                    self.guard_list_items(fields, true);
                }
                ir::Kind::Object { fields } | ir::Kind::Inline { fields } => {
                    self.guard_list_items(fields, in_list);
                }
                _ => {}
            }
        }
    }

    /// They run before the resource's own hooks, which so see the request as it will be sent.
    pub fn add_kind_hooks(
        &mut self,
        kind: &Kind,
        lifecycle: &ir::Lifecycle,
        hooks: &mut ir::Hooks,
    ) {
        let names = [&kind.api_version, &kind.name].map(|text| Argument::String(text.clone()));
        let update = match &lifecycle.update {
            Some(update) if update.encoding == ir::Encoding::MergePatch => {
                ("send_changes_only", &[][..])
            }
            _ => ("send_kind", &names[..]),
        };
        for (slot, (function, arguments)) in [
            (Slot::PreCreate, ("send_kind", &names[..])),
            (Slot::PreUpdate, update),
            (Slot::PostRead, ("record_identity", &names[..])),
        ] {
            let hook = self.binder.built_in(
                function,
                arguments.to_vec(),
                slot.signature(),
                self.definition.name.span,
                self.diagnostics,
            );
            if let Some(hook) = hook {
                hooks.slots.entry(slot).or_default().insert(0, hook);
            }
        }
    }
}

impl Kind {
    pub fn identity(&self) -> ir::Identity {
        let member = |name: &str| IdentityMember {
            name: name.to_owned(),
            ty: Leaf::String,
            required: name != "namespace",
        };
        let names = ["api_version", "kind", "name"].into_iter();
        let names = names.chain(self.namespaced.then_some("namespace"));
        ir::Identity {
            version: 1,
            members: names.map(member).collect(),
        }
    }
}

fn api_version(collection: &str) -> Option<String> {
    match Vec::from_iter(collection.trim_start_matches('/').split('/'))[..] {
        ["api", version, _, ..] => Some(version.to_owned()),
        ["apis", group, version, _, ..] => Some(format!("{group}/{version}")),
        _ => None,
    }
}
