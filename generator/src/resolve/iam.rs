//! `iam_policy`: how an object is named, and how its policy is read and written.

use super::conventions::Conventions;
use super::hooks::{Binder, Ledger, Subject};
use super::imports::import_forms;
use super::keys::{method, self_link, terraform_name, text};
use super::names::{is_terraform_name, module_name, snake_case};
use super::scope::Scope;
use crate::definition::{self as def, IamConditionsRequestType};
use crate::diagnostic::Diagnostics;
use crate::ir::{
    Check, Field, Iam, IamCall, IamTypes, Leaf, Method, Part, Presence, Rule, Signature, Template,
    Verbatim, VersionRequest,
};

/// The attributes that the IAM types have of their own.
const RESERVED: [&str; 7] = [
    "condition",
    "etag",
    "id",
    "member",
    "members",
    "policy_data",
    "role",
];

/// `None` where the resource has no policy at this API version.
pub(super) fn resolve(
    scope: &Scope,
    resource: &def::Resource,
    ledger: &mut Ledger,
    diagnostics: &mut Diagnostics,
) -> Option<Iam> {
    let policy = resource.iam_policy.as_deref()?;
    if !scope.includes(resource) || policy.exclude.is_true() || !scope.reaches(policy.min_version) {
        return None;
    }
    if !scope.conventions.iam {
        diagnostics.error(policy.span, "`iam_policy` needs the platform `google`");
        return None;
    }
    let own_name = terraform_name(&resource.name, diagnostics);
    let name_attribute = text(&policy.parent_resource_attribute)
        .map_or_else(|| own_name.clone(), |name| snake_case(&name));
    let written = text(&policy.base_url).unwrap_or_else(|| self_link(resource));
    let verbatim = verbatim(policy, &name_attribute, diagnostics);
    let path = path(&written, &name_attribute, policy, diagnostics);
    let mut fields = fields(&scope.conventions, &path, &name_attribute, policy);

    let mut binder = Binder::new(scope, &resource.name);
    bind_name_hooks(
        &mut binder,
        &mut fields,
        &name_attribute,
        policy,
        diagnostics,
    );
    let [decoders, encoders] = [&policy.decoder, &policy.encoder]
        .map(|names| binder.all(names, Signature::Body, diagnostics));
    let upgraders = binder.all(&policy.state_upgraders, Signature::Upgrade, diagnostics);
    let [retry, abort] = [
        &resource.error_retry_predicates,
        &resource.error_abort_predicates,
    ]
    .map(|names| binder.all(names, Signature::ErrorTest, diagnostics));
    let parent_type = scope.type_name(resource);
    let subject = Subject {
        name: &format!("{parent_type}_iam_*"),
        fields: &fields,
        more_fields: &[],
        implied: &RESERVED,
    };
    let (missing_hooks, unverified_hooks) = binder.finish(&subject, ledger);

    let separator = text(&policy.method_name_separator).unwrap_or_else(|| "/".to_owned());
    let call = |verb, usual_method, name: &def::Text, usual_name: &str| IamCall {
        method: method(verb, usual_method),
        suffix: separator.clone() + text(name).as_deref().unwrap_or(usual_name),
    };
    Some(Iam {
        name: resource.name.value.clone(),
        module: module_name(&own_name),
        span: policy.span,
        types: IamTypes {
            audit_config: (policy.audit_configs.is_true())
                .then(|| format!("{parent_type}_iam_audit_config")),
            binding: format!("{parent_type}_iam_binding"),
            member: format!("{parent_type}_iam_member"),
            policy: format!("{parent_type}_iam_policy"),
        },
        parent_type,
        data_source: scope.conventions.iam_data_sources,
        deprecation: deprecation(scope, resource, policy),
        stores_path: verbatim.is_none()
            && !policy.parent_is_resource_id.is_true()
            && scope.conventions.owner != Some(&name_attribute),
        forms: forms(&scope.conventions, resource, policy, &name_attribute),
        get: call(
            policy.fetch_iam_policy_verb,
            Method::Get,
            &policy.fetch_iam_policy_method,
            "getIamPolicy",
        ),
        set: call(
            policy.set_iam_policy_verb,
            Method::Post,
            &policy.set_iam_policy_method,
            "setIamPolicy",
        ),
        version_request: policy
            .iam_conditions_request_type
            .map(|place| version_request(place.value)),
        version: version(policy, diagnostics),
        wrapped: policy.wrapped_policy_obj.get().unwrap_or(true),
        update_mask: policy.update_mask.is_true(),
        empties_without_etag: policy.empties_without_etag.is_true(),
        batched: policy.batched.is_true(),
        unbilled: policy.bills_project.get() == Some(false),
        lock: text(&policy.mutex),
        create_minutes: policy.insert_minutes.map(|minutes| minutes.value),
        samples: policy.samples.clone().into_iter().collect(),
        decoders,
        encoders,
        upgraders,
        verbatim,
        fields,
        path,
        name_attribute,
        retry,
        abort,
        missing_hooks,
        unverified_hooks,
        incomplete: text(&resource.incomplete),
    })
}

fn bind_name_hooks(
    binder: &mut Binder,
    fields: &mut [Field],
    name_attribute: &str,
    policy: &def::IamPolicy,
    diagnostics: &mut Diagnostics,
) {
    let is_verbatim = policy.verbatim.is_true();
    // Magic Modules takes the last placeholder for the name, whichever attribute holds that.
    let mut fields = fields.iter_mut().rev();
    let Some(name) = fields.find(|field| !is_verbatim || field.name == name_attribute) else {
        return;
    };
    name.suppress = match &policy.custom_diff_suppress[..] {
        [] if is_verbatim => None,
        [] => binder.built_in(
            "compare_self_link_or_resource_name",
            Vec::new(),
            Signature::Suppress,
            policy.span,
            diagnostics,
        ),
        names => binder.one(names, Signature::Suppress, diagnostics),
    };
    name.names_suppressor = name.suppress.is_some() || binder.lacked() > 0;
    for call in policy.validation.iter() {
        name.checks.push(Check {
            rule: Rule::Named {
                call: call.value.clone(),
            },
            hook: binder.one(std::slice::from_ref(call), Signature::Validate, diagnostics),
        });
    }
}

fn verbatim(
    policy: &def::IamPolicy,
    name_attribute: &str,
    diagnostics: &mut Diagnostics,
) -> Option<Verbatim> {
    let verbatim = Verbatim {
        takes_forms: !policy.name_format.is_empty(),
        stores_defaults: policy.stores_defaults.get().unwrap_or(true),
        id: text(&policy.id_format).map(|id| in_attributes(Template::parse(&id), name_attribute)),
    };
    if !policy.verbatim.is_true() {
        if verbatim.takes_forms || !verbatim.stores_defaults || verbatim.id.is_some() {
            let message = "`name_format`, `id_format` and `stores_defaults` need `verbatim`";
            diagnostics.error(policy.span, message);
        }
        return None;
    }
    if policy.name_format.is_empty() == policy.import_format.is_empty() {
        let message = "`verbatim` needs either `name_format` or `import_format`";
        diagnostics.error(policy.span, message);
    }
    Some(verbatim)
}

/// The path. Unless it is verbatim no value is escaped: one part may be the path of the object above.
fn path(
    written: &str,
    name_attribute: &str,
    policy: &def::IamPolicy,
    diagnostics: &mut Diagnostics,
) -> Template {
    let span = policy.span;
    let address = written.split('?').next().unwrap_or_default();
    let mut path = in_attributes(Template::parse(address), name_attribute);
    for part in &mut path.parts {
        if let Part::Placeholder { wide, .. } = part {
            *wide &= policy.verbatim.is_true();
        }
    }
    if path.has_stray_braces() {
        diagnostics.error(span, format!("`{written}` has a malformed placeholder"));
    } else if !path.has(name_attribute) {
        diagnostics
            .error(span, format!("the policy's path `{written}` has neither `{{{{name}}}}` nor `{{{{{name_attribute}}}}}`"))
            .help("set `parent_resource_attribute` to the placeholder that names the object");
    }
    for name in path
        .names()
        .filter(|name| RESERVED.contains(name) || !is_terraform_name(name))
    {
        diagnostics
            .error(
                span,
                format!("`{name}` cannot be an attribute of an IAM resource"),
            )
            .help("give the policy a `base_url` and an `import_format` with another placeholder");
    }
    path
}

fn deprecation(scope: &Scope, resource: &def::Resource, policy: &def::IamPolicy) -> Option<String> {
    let inherited = text(&resource.deprecation_message)
        .filter(|_| scope.conventions.iam_inherits_deprecation)
        .map(|message| format!("This policy belongs to a deprecated resource. {message}"));
    let message = text(&policy.deprecation_message).or(inherited)?;
    Some(message.trim().to_owned())
}

fn forms(
    conventions: &Conventions,
    resource: &def::Resource,
    policy: &def::IamPolicy,
    name_attribute: &str,
) -> Vec<Template> {
    if policy.verbatim.is_true() {
        let written = policy.name_format.iter().chain(policy.import_format.iter());
        return written
            .map(|form| in_attributes(Template::parse(form), name_attribute))
            .collect();
    }
    let written = match policy.import_format.is_empty() {
        true => &resource.import_format,
        false => &policy.import_format,
    };
    let forms = import_forms(written, &resource.identity, resource, conventions).into_iter();
    let mut forms: Vec<_> = forms
        .map(|form| in_attributes(form, name_attribute))
        .collect();
    forms.dedup();
    forms
}

/// The template with each placeholder named as the attribute that it stands for.
fn in_attributes(mut template: Template, name_attribute: &str) -> Template {
    for part in &mut template.parts {
        if let Part::Placeholder { name, .. } = part {
            *name = if name == "name" {
                name_attribute.to_owned()
            } else {
                snake_case(name)
            };
        }
    }
    template
}

fn fields(
    conventions: &Conventions,
    path: &Template,
    name_attribute: &str,
    policy: &def::IamPolicy,
) -> Vec<Field> {
    let field = |name: &str| {
        let has_default = match name {
            _ if name == name_attribute && policy.verbatim.is_true() => false,
            "location" => !policy.parent_is_resource_id.is_true(),
            _ => conventions.has_default(name),
        };
        let words = name.replace('_', " ");
        let description = match (name == name_attribute, has_default) {
            (true, false) if !policy.name_format.is_empty() => {
                let shown =
                    |form: &str| format!("`{}`", form.replace("{{", "{").replace("}}", "}"));
                let forms = Vec::from_iter(policy.name_format.iter().map(|form| shown(form)));
                format!(
                    "The object that the policy belongs to, as {}.",
                    forms.join(" or ")
                )
            }
            (true, false) if policy.verbatim.is_true() => {
                "The object that the policy belongs to, by its short name.".to_owned()
            }
            (true, false) => {
                "The object that the policy belongs to, by its name or its path.".to_owned()
            }
            (true, true) => {
                format!("The {words} that the policy belongs to. By default, the provider's.")
            }
            (false, false) => format!("The object's {words}."),
            (false, true) if policy.verbatim.is_true() => {
                format!("The object's {words}. By default, the provider's.")
            }
            (false, true) => format!(
                "The object's {words}. By default, the one in its path, or else the provider's."
            ),
        };
        Field {
            presence: if has_default {
                Presence::OptionalComputed
            } else {
                Presence::Required
            },
            force_new: true,
            ..Field::local(name, Leaf::String, &description, policy.span)
        }
    };
    let names: indexmap::IndexSet<_> = path.names().collect();
    names.into_iter().map(field).collect()
}

fn version_request(place: IamConditionsRequestType) -> VersionRequest {
    let parameter = match place {
        IamConditionsRequestType::RequestBody => return VersionRequest::Body,
        IamConditionsRequestType::QueryParam => "optionsRequestedPolicyVersion",
        IamConditionsRequestType::QueryParamNested => "options.requestedPolicyVersion",
    };
    VersionRequest::Query { parameter }
}

fn version(policy: &def::IamPolicy, diagnostics: &mut Diagnostics) -> Option<u32> {
    let written = policy.iam_policy_version.as_ref()?;
    let version = written.parse().ok();
    if version.is_none() {
        diagnostics.error(
            written.span,
            "a policy version is a whole number, such as 1",
        );
    }
    version
}
