//! The object that a policy belongs to, and the names that it goes by.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;
use tfsmith_plugin::{Block, Plan, Result, bail, ensure};
use tfsmith_rest::{Method, Service, hook};

/// Matches `{{name}}` and `{{%name}}`.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\{\{(%?)([[:word:]]+)\}\}").expect("the pattern is a valid constant")
});

/// A kind of object that has an IAM policy. Fill the rest with `..Parent::DEFAULT`.
#[derive(Clone, Copy)]
pub struct Parent {
    /// The API that it belongs to.
    pub service: &'static Service,
    /// The template of its path below the service, which is also its id.
    pub path: &'static str,
    /// One attribute for each placeholder of the path.
    pub attributes: Block,
    /// The attribute that takes a name in any of the `forms`.
    pub name_attribute: &'static str,
    /// Whether state holds the whole path in that attribute, and not just its own part.
    pub stores_path: bool,
    /// The templates of its names, in the order to try.
    pub forms: &'static [&'static str],
    /// Keeps the attributes as the user wrote them, in place of taking the name apart into them.
    pub verbatim: Option<Verbatim>,
    /// The call that reads the policy.
    pub get: Call,
    /// The call that writes the policy.
    pub set: Call,
    /// How a read asks for a policy with conditions, if it does.
    pub version_request: Option<VersionRequest>,
    /// The only policy version that the API takes.
    pub version: Option<u32>,
    /// Whether a write sends the policy inside a `policy` object.
    pub wrapped: bool,
    /// Whether a write names the policy's fields in an `updateMask`.
    pub update_mask: bool,
    /// Whether a write covers the audit configs too.
    pub audited: bool,
    /// Whether a policy with no bindings is written without its etag.
    pub empties_without_etag: bool,
    /// Whether edits that come at about the same time share a write.
    pub batched: bool,
    /// Whether `user_project_override` bills its `project`.
    pub bills_project: bool,
    /// The template of the lock that a write holds, where other types share that.
    pub lock: Option<&'static str>,
    /// Turn the reply to a read into a policy.
    pub decoders: &'static [hook::Body],
    /// Turn a policy into the body of a write.
    pub encoders: &'static [hook::Body],
    /// The default of `timeouts.create`, if its resources have that.
    pub create_timeout: Option<Duration>,
    /// One for each earlier version of its resources' state, from 0.
    pub upgraders: &'static [hook::Upgrade],
    /// Errors to retry, beside the platform's.
    pub retry: &'static [hook::ErrorTest],
    /// Errors never to retry.
    pub abort: &'static [hook::ErrorTest],
    /// A warning for anyone who uses its IAM types.
    pub deprecated: Option<&'static str>,
    /// Hooks that it needs and that are not written. With any, each plan, read and import is refused.
    pub missing_hooks: &'static [&'static str],
}

/// How attributes that stay as they were written name an object.
#[derive(Clone, Copy)]
pub struct Verbatim {
    /// Whether the name attribute takes each of the `forms`. Otherwise only an import does.
    pub takes_forms: bool,
    /// Whether state gets the provider's value of an attribute that is not set.
    pub stores_defaults: bool,
    /// The template of the id, where that is not the path.
    pub id: Option<&'static str>,
}

/// A method, and what follows the parent's path in the URL.
#[derive(Clone, Copy)]
pub struct Call(pub Method, pub &'static str);

/// Where a read names the policy version that it wants.
#[derive(Clone, Copy)]
pub enum VersionRequest {
    /// In `options.requestedPolicyVersion` of the body.
    Body,
    /// In the query parameter of this name.
    Query(&'static str),
}

/// The value of each of a parent's attributes.
pub(super) type Parts = BTreeMap<&'static str, String>;

impl Parent {
    /// The usual calls, for a parent that has yet to be described.
    pub const DEFAULT: Self = Self {
        service: &Service::DEFAULT,
        path: "",
        attributes: &[],
        name_attribute: "",
        stores_path: true,
        forms: &[],
        verbatim: None,
        get: Call(Method::Get, ":getIamPolicy"),
        set: Call(Method::Post, ":setIamPolicy"),
        version_request: None,
        version: None,
        wrapped: true,
        update_mask: false,
        audited: false,
        empties_without_etag: false,
        batched: false,
        bills_project: true,
        lock: None,
        decoders: &[],
        encoders: &[],
        create_timeout: None,
        upgraders: &[],
        retry: &[],
        abort: &[],
        deprecated: None,
        missing_hooks: &[],
    };

    pub(super) fn ensure_complete(&self, type_name: &str) -> Result<()> {
        ensure!(
            self.missing_hooks.is_empty(),
            "{type_name} cannot be used, as this provider was built without these hooks: {}",
            self.missing_hooks.join(", ")
        );
        Ok(())
    }

    pub(super) fn schema_version(&self) -> u32 {
        u32::try_from(self.upgraders.len()).unwrap_or(u32::MAX)
    }

    pub(super) fn upgrade(&self, from: u32, state: &mut serde_json::Value) -> Result<()> {
        (self.upgraders.get(from as usize)).map_or(Ok(()), |upgrade| upgrade(state))
    }

    /// Sees no change where the name in the configuration is another form of the one in state.
    /// Replacing a grant would revoke it for a moment, on every apply.
    pub(super) fn plan(&self, plan: &mut Plan) -> Result<()> {
        self.ensure_complete(plan.schema().name)?;
        if self.verbatim.is_some() || plan.is_create() || !plan.has_change(self.name_attribute) {
            return Ok(());
        }
        let [old, new] = [plan.prior(""), plan.get("")].map(|object| {
            let name = object.at(self.name_attribute).as_str();
            self.parts(name, |part| object.at(part).to_text()).ok()
        });
        if old.is_some() && old == new {
            plan.keep_prior(self.name_attribute)?;
        }
        Ok(())
    }

    /// Takes a name apart. What the name leaves out comes from `fallback`.
    pub(super) fn parts(&self, name: &str, fallback: impl Fn(&str) -> String) -> Result<Parts> {
        let named = self.match_forms(name)?;
        if let (Some(_), Some(form)) = (self.verbatim, self.forms.first()) {
            for found in PLACEHOLDER.captures_iter(form) {
                let part = &found[2];
                ensure!(
                    named.contains_key(part) || !fallback(part).is_empty(),
                    "cannot tell the {part} of {name:?}: set it in the provider block, or give a name in the form {form}"
                );
            }
        }
        let has_place = |form: &str| {
            (PLACEHOLDER.captures_iter(form)).any(|found| &found[2] == self.name_attribute)
        };
        let part = |attribute: &'static str| {
            let value = named.get(attribute).cloned();
            let value = value.unwrap_or_else(|| match self.forms.first() {
                // The longest form has no place for it, so it holds all of that.
                Some(form) if attribute == self.name_attribute && !has_place(form) => {
                    fill(form, |name| {
                        (named.get(name).cloned()).unwrap_or_else(|| fallback(name))
                    })
                }
                _ => fallback(attribute),
            });
            ensure!(
                !value.is_empty(),
                "cannot tell the {attribute} of {name:?}: set `{attribute}`, or give a name in the form {}",
                self.forms.first().unwrap_or(&self.path)
            );
            Ok((attribute, value))
        };
        self.attributes.iter().map(|own| part(own.name)).collect()
    }

    /// The parts, where each attribute holds just its own.
    pub(super) fn parts_as_given(&self, value: impl Fn(&str) -> String) -> Result<Parts> {
        let part = |attribute: &'static str| {
            let value = value(attribute);
            ensure!(!value.is_empty(), "{attribute} is not set");
            Ok((attribute, value))
        };
        self.attributes.iter().map(|own| part(own.name)).collect()
    }

    /// A form may match anywhere in the name, so that self links and paths with a version pass.
    /// A verbatim parent's must match all of it, but for such a start before a path.
    fn match_forms(&self, name: &str) -> Result<BTreeMap<&'static str, String>> {
        for form in self.forms {
            let (mut pattern, mut names, mut end) = (String::new(), Vec::new(), 0);
            for placeholder in PLACEHOLDER.captures_iter(form) {
                let (_, [wide, attribute]) = placeholder.extract();
                let span = placeholder.get_match();
                pattern += &regex::escape(&form[end..span.start()]);
                pattern += if wide.is_empty() { "([^/]+)" } else { "(.+)" };
                names.push(attribute);
                end = span.end();
            }
            pattern += &regex::escape(&form[end..]);
            if self.verbatim.is_some() {
                let start = if form.starts_with("{{") {
                    "^"
                } else {
                    "(?:^|/)"
                };
                pattern = format!("{start}{pattern}$");
            }
            if let Some(found) = tfsmith_rest::regex(&pattern)?.captures(name) {
                let values = found.iter().skip(1).flatten();
                let values = values.map(|value| value.as_str().to_owned());
                return Ok(names.into_iter().zip(values).collect());
            }
        }
        bail!("{name:?} has none of the forms {}", self.forms.join(", "))
    }
}

/// Fills a template, and escapes nothing.
pub(super) fn fill(template: &str, value: impl Fn(&str) -> String) -> String {
    (PLACEHOLDER.replace_all(template, |found: &regex::Captures| value(&found[2]))).into_owned()
}

#[cfg(test)]
mod tests {
    use tfsmith_plugin::Attribute;

    use super::*;

    const SHELF: Parent = Parent {
        path: "v1/projects/{{project}}/shelves/{{shelf}}",
        attributes: &[Attribute::string("project"), Attribute::string("shelf")],
        forms: &[
            "projects/{{project}}/shelves/{{shelf}}",
            "{{project}}/{{shelf}}",
            "{{shelf}}",
        ],
        ..Parent::DEFAULT
    };

    fn path(parent: &Parent, name: &str, fallback: &str) -> Result<String> {
        let parts = parent.parts(name, |_| fallback.to_owned())?;
        Ok(format!(
            "v1/projects/{}/shelves/{}",
            parts["project"], parts["shelf"]
        ))
    }

    #[test]
    fn a_path_that_is_one_attribute_takes_the_longest_form() {
        const WHOLE: Parent = Parent {
            path: "{{name}}",
            attributes: &[Attribute::string("name")],
            name_attribute: "name",
            ..SHELF
        };
        let parts = WHOLE.parts("top", |_| "p".to_owned()).unwrap();
        assert_eq!(parts["name"], "projects/p/shelves/top");
    }

    #[test]
    fn a_short_form_with_another_placeholder_leaves_the_name_as_it_is() {
        let parent = Parent {
            forms: &["projects/{{project}}/shelves/{{shelf}}", "{{other}}"],
            name_attribute: "shelf",
            ..SHELF
        };
        assert_eq!(
            parent.parts("top", |_| "top".to_owned()).unwrap()["shelf"],
            "top"
        );
    }

    #[test]
    fn every_form_of_a_name_gives_the_same_path() {
        for (name, default_project) in [
            ("top", "p"),
            ("p/top", "other"),
            ("v1/projects/p/shelves/top", "other"),
            ("https://library.example.com/v1/projects/p/shelves/top", ""),
        ] {
            let path = path(&SHELF, name, default_project).unwrap();
            assert_eq!(path, "v1/projects/p/shelves/top", "{name}");
        }
    }

    #[test]
    fn a_verbatim_parent_takes_no_part_of_a_longer_name() {
        let verbatim = Parent {
            verbatim: Some(Verbatim {
                takes_forms: true,
                stores_defaults: false,
                id: None,
            }),
            ..SHELF
        };
        let link = "https://library.example.com/v1/projects/p/shelves/top";
        assert_eq!(
            path(&verbatim, link, "").unwrap(),
            "v1/projects/p/shelves/top"
        );
        assert!(path(&verbatim, "projects/p/shelves/top/books/b", "p").is_err());
    }

    #[test]
    fn a_wide_part_keeps_its_slashes() {
        let wide = Parent {
            forms: &["{{%shelf}}"],
            ..SHELF
        };
        assert_eq!(
            path(&wide, "a/b", "p").unwrap(),
            "v1/projects/p/shelves/a/b"
        );
    }

    #[test]
    fn a_part_that_nothing_gives_is_named() {
        let error = path(&SHELF, "top", "").unwrap_err().to_string();
        assert!(error.contains("set `project`"), "{error}");
    }
}
