//! The provider block, and the environment variables that stand in for it.

use tfsmith_plugin::{Attribute, Value, keep_secret};

use crate::Authentication;

/// What a product declares about its provider.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The provider's name. In capitals, it starts the names of its environment variables.
    pub name: &'static str,
    /// How it proves who it is.
    pub authentication: Authentication,
}

/// A text setting.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub name: &'static str,
    pub about: &'static str,
    pub secret: bool,
}

impl Setting {
    pub const fn public(name: &'static str, about: &'static str) -> Self {
        Self {
            name,
            about,
            secret: false,
        }
    }

    pub const fn secret(name: &'static str, about: &'static str) -> Self {
        Self {
            name,
            about,
            secret: true,
        }
    }
}

pub(crate) const ENDPOINT: Setting =
    Setting::public("endpoint", "The URL that the API's paths start from.");
pub(crate) const CA_CERTIFICATE: Setting = Setting::public(
    "ca_certificate",
    "Certificate authorities to trust beside the system's, as PEM text.",
);
pub(crate) const REQUEST_TIMEOUT: Setting = Setting::public(
    "request_timeout",
    "How long one request may take, such as `30s`. Two minutes by default.",
);
pub(crate) const HEADERS: &str = "headers";
pub(crate) const ENDPOINTS: &str = "endpoints";

impl Settings {
    /// `servers` are the names that `endpoints` takes.
    pub(crate) fn attributes(&self, servers: &[&str]) -> Vec<Attribute> {
        let texts = [ENDPOINT, CA_CERTIFICATE, REQUEST_TIMEOUT]
            .iter()
            .chain(self.authentication.settings());
        let headers = Attribute::map(HEADERS)
            .sensitive()
            .describe("Headers to add to each request.");
        let endpoints = (servers.len() > 1).then(|| {
            let about = format!(
                "The URL of each of the API's servers, by name: `{}`.",
                servers.join("`, `")
            );
            Attribute::map(ENDPOINTS).describe(about.leak())
        });
        texts
            .map(|setting| self.attribute(setting))
            .chain([headers])
            .chain(endpoints)
            .collect()
    }

    fn attribute(&self, setting: &Setting) -> Attribute {
        // Made once, and needed for as long as the process lives.
        let about = format!(
            "{} It can also be set with `{}`.",
            setting.about,
            self.variable(setting)
        )
        .leak();
        let attribute = Attribute::string(setting.name).describe(about);
        if setting.secret {
            attribute.sensitive()
        } else {
            attribute
        }
    }

    fn variable(&self, setting: &Setting) -> String {
        self.variable_for(setting.name)
    }

    fn variable_for(&self, name: &str) -> String {
        format!("{}_{name}", self.name)
            .replace('-', "_")
            .to_ascii_uppercase()
    }
}

/// Where the values of settings come from.
pub(crate) struct Source<'a> {
    pub settings: &'a Settings,
    pub block: &'a Value,
    pub environment: &'a dyn Fn(&str) -> Option<String>,
}

impl Source<'_> {
    /// The block's value, or else the environment's. An empty one counts as none, and so does one
    /// that is not known yet, for which the environment must not stand in.
    pub fn get(&self, setting: &Setting) -> Option<String> {
        let value = match self.block.at(setting.name) {
            Value::Unknown => None,
            unset if unset.is_empty() => (self.environment)(&self.settings.variable(setting)),
            value => Some(value.to_text()),
        }
        .filter(|text| !text.is_empty())?;
        if setting.secret {
            keep_secret(&value);
        }
        Some(value)
    }

    /// A server's entry in `endpoints`, or else its variable, such as `ACME_UPLOADS_ENDPOINT`.
    pub fn endpoint_of(&self, server: &str) -> Option<String> {
        let variable = self.settings.variable_for(&format!("{server}_endpoint"));
        match self.block.at(ENDPOINTS).field(server) {
            Value::Null => (self.environment)(&variable),
            value => Some(value.to_text()),
        }
        .filter(|text| !text.is_empty())
    }

    /// A setting that no request can do without, and whose value comes only with the apply.
    pub fn pending(&self) -> Option<String> {
        let mut settings = self.block.entries().iter();
        let (name, _) =
            settings.find(|(name, value)| !value.is_known() && *name != REQUEST_TIMEOUT.name)?;
        Some(name.clone())
    }

    /// Tells the user how to give a setting that has no value.
    pub fn advice(&self, setting: &Setting) -> String {
        format!(
            "set {} in the provider block, or {} in the environment",
            setting.name,
            self.settings.variable(setting)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHELF: Settings = Settings {
        name: "shelf",
        authentication: Authentication::Basic,
    };

    #[test]
    fn the_block_comes_before_the_environment() {
        let block = Value::map([("endpoint", "block".into()), ("request_timeout", "".into())]);
        let source = Source {
            settings: &SHELF,
            block: &block,
            environment: &|name| Some(name.to_owned()),
        };
        assert_eq!(source.get(&ENDPOINT).unwrap(), "block");
        assert_eq!(
            source.get(&REQUEST_TIMEOUT).unwrap(),
            "SHELF_REQUEST_TIMEOUT"
        );
    }

    #[test]
    fn the_environment_does_not_stand_in_for_an_unknown_setting() {
        let source = Source {
            settings: &SHELF,
            block: &Value::map([("endpoint", Value::Unknown)]),
            environment: &|name| Some(name.to_owned()),
        };
        assert_eq!(source.get(&ENDPOINT), None);
    }

    #[test]
    fn a_servers_variable_has_no_dashes() {
        let source = Source {
            settings: &Settings {
                name: "my-shelf",
                ..SHELF
            },
            block: &Value::Null,
            environment: &|name| Some(name.to_owned()),
        };
        assert_eq!(
            source.endpoint_of("eu-files").unwrap(),
            "MY_SHELF_EU_FILES_ENDPOINT"
        );
    }

    #[test]
    fn credentials_and_headers_are_sensitive() {
        let sensitive = SHELF
            .attributes(&[])
            .into_iter()
            .filter(|attribute| attribute.sensitive);
        assert_eq!(
            Vec::from_iter(sensitive.map(|attribute| attribute.name)),
            ["username", "password", "headers"]
        );
    }
}
