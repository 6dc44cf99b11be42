//! The object that a policy belongs to, and the names that it goes by.

use std::collections::BTreeMap;
use std::sync::LazyLock;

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
    /// Errors to retry, beside the platform's.
    pub retry: &'static [hook::ErrorTest],
    /// Errors never to retry.
    pub abort: &'static [hook::ErrorTest],
    /// A warning for anyone who uses its IAM types.
    pub deprecated: Option<&'static str>,
    /// Hooks that it needs and that are not written. With any, each plan, read and import is refused.
    pub missing_hooks: &'static [&'static str],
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
        get: Call(Method::Get, ":getIamPolicy"),
        set: Call(Method::Post, ":setIamPolicy"),
        version_request: None,
        version: None,
        wrapped: true,
        update_mask: false,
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

    /// Sees no change where the name in the configuration is another form of the one in state.
    /// Replacing a grant would revoke it for a moment, on every apply.
    pub(super) fn plan(&self, plan: &mut Plan) -> Result<()> {
        self.ensure_complete(plan.schema().name)?;
        if plan.is_create() || !plan.has_change(self.name_attribute) {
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
        let has_place = |form: &str| {
            (PLACEHOLDER.captures_iter(form)).any(|found| &found[2] == self.name_attribute)
        };
        let part = |attribute: &'static str| {
            let value = named.get(attribute).cloned();
            let value = value.unwrap_or_else(|| match self.forms.first() {
                // The longest form has no place for it, so it holds all of that.
                Some(form) if attribute == self.name_attribute && !has_place(form) => PLACEHOLDER
                    .replace_all(form, |found: &regex::Captures| {
                        (named.get(&found[2]).cloned()).unwrap_or_else(|| fallback(&found[2]))
                    })
                    .into_owned(),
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

    /// A form may match anywhere in the name, so that self links and paths with a version pass.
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
            if let Some(found) = tfsmith_rest::regex(&pattern)?.captures(name) {
                let values = found.iter().skip(1).flatten();
                let values = values.map(|value| value.as_str().to_owned());
                return Ok(names.into_iter().zip(values).collect());
            }
        }
        bail!("{name:?} has none of the forms {}", self.forms.join(", "))
    }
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
