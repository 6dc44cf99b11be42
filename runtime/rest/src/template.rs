//! Filling the templates of URLs, ids and lock names.

use percent_encoding::{
    AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode,
};
use tfsmith_model::template::{Part, parts};
use tfsmith_plugin::{Result, ensure};

use crate::{Context, Escaping};

const COMPONENT: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');
/// All that RFC 3986 keeps out of a segment, and the separators that some servers see in one.
const SEGMENT: &AsciiSet = &COMPONENT
    .remove(b'$')
    .remove(b'&')
    .remove(b'+')
    .remove(b'=')
    .remove(b':')
    .remove(b'@');
/// What would end a path, or be dropped or turned into a slash by a URL parser.
const PATH: &AsciiSet = &CONTROLS.add(b' ').add(b'?').add(b'#').add(b'\\');
/// What would end a query parameter.
const PARAMETER: &AsciiSet = &CONTROLS.add(b' ').add(b'&').add(b'#');

/// Text as one segment of a URL's path.
pub fn escape_segment(text: &str) -> String {
    utf8_percent_encode(text, SEGMENT).to_string()
}

/// Text with every character escaped that has a meaning anywhere in a URL.
pub fn escape_component(text: &str) -> String {
    utf8_percent_encode(text, COMPONENT).to_string()
}

/// The text that a URL's escapes stand for.
pub fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

impl Context<'_> {
    /// What a placeholder stands for: the attribute, or else the provider's default, or else `""`.
    pub fn placeholder(&self, name: &str) -> Result<String> {
        if let Some(value) = self.client.platform.placeholder(self, name)? {
            return Ok(value);
        }
        let mut value = self.get(name).to_text();
        if value.is_empty() {
            value = self.client.default_for(name).unwrap_or_default();
        }
        let needed = self
            .resource
            .is_some_and(|resource| resource.defaulted.contains(&name));
        ensure!(
            !(needed && value.is_empty()),
            "{name} is not set: set it here or in the provider block"
        );
        Ok(value)
    }

    /// Fills a template. Values go in as they are, but `{{%x}}` is escaped as a path segment.
    pub fn fill(&self, template: &str) -> Result<String> {
        self.fill_with(template, |name, _| self.placeholder(name))
    }

    /// What relative URLs follow, with its placeholders unfilled.
    pub fn base_url(&self) -> String {
        let own = self.resource.and_then(|resource| resource.server);
        match (self.service.servers.iter()).find(|(name, _)| Some(*name) == own) {
            Some((name, url)) => self.client.platform.server_url(self.service, name, url),
            None => self.client.platform.base_url(self.service),
        }
    }

    /// The whole URL that a template gives. A relative one follows the service's base URL.
    pub fn url(&self, template: &str) -> Result<String> {
        self.url_before_change(template, &[])
    }

    /// The same, with the attributes in `changed` as they were in state.
    pub(crate) fn url_before_change(&self, template: &str, changed: &[&str]) -> Result<String> {
        let escaping = self.client.platform.escaping();
        let base = self.base_url();
        let template = if template.starts_with("https://") || template.starts_with("http://") {
            template.to_owned()
        } else if escaping == Escaping::Segment {
            format!(
                "{}/{}",
                base.trim_end_matches('/'),
                template.trim_start_matches('/')
            )
        } else {
            base + template
        };
        let mut url = String::new();
        for part in parts(&template) {
            match part {
                Part::Text(text) => url.push_str(text),
                Part::Placeholder { name, wide } => {
                    let value = if changed.contains(&name) {
                        self.exact_prior(name)
                    } else {
                        self.address_part(name, wide)?
                    };
                    append(&mut url, name, &value, wide, escaping)?;
                }
            }
        }
        Ok(url)
    }

    pub(crate) fn fill_id(&self, template: &str) -> Result<String> {
        self.fill_with(template, |name, wide| {
            if self.is_kept_out_of_id(name) {
                Ok("hidden".to_owned())
            } else {
                self.address_part(name, wide)
            }
        })
    }

    pub(crate) fn fill_with(
        &self,
        template: &str,
        value: impl Fn(&str, bool) -> Result<String>,
    ) -> Result<String> {
        parts(template)
            .map(|part| match part {
                Part::Text(text) => Ok(text.to_owned()),
                Part::Placeholder { name, wide: false } => value(name, false),
                Part::Placeholder { name, wide: true } => {
                    Ok(utf8_percent_encode(&value(name, true)?, SEGMENT).to_string())
                }
            })
            .collect()
    }

    /// What a placeholder of a URL or an id stands for.
    fn address_part(&self, name: &str, wide: bool) -> Result<String> {
        let mut value = self.placeholder(name)?;
        if wide {
            return Ok(value);
        }
        if self.client.platform.escaping() == Escaping::Path {
            value = self.fill(&value)?;
        }
        if self.resource.is_some_and(|resource| resource.short_names) {
            value.drain(..value.rfind('/').map_or(0, |slash| slash + 1));
        }
        Ok(value)
    }
}

/// Adds a value to a URL so that it stays in the part where it starts: host, path or query.
fn append(url: &mut String, name: &str, value: &str, wide: bool, escaping: Escaping) -> Result<()> {
    let whole = wide || escaping == Escaping::Segment;
    // In OData's `Things('key')` and `name eq 'key'`, a quote would end the key.
    let is_quoted = escaping == Escaping::Segment && url.matches('\'').count() % 2 == 1;
    let value = &match is_quoted {
        true => value.replace('\'', "''"),
        false => value.to_owned(),
    };
    if url.contains('?') {
        url.extend(utf8_percent_encode(
            value,
            if whole { COMPONENT } else { PARAMETER },
        ));
    } else if url
        .split_once("://")
        .is_some_and(|(_, host)| !host.contains('/'))
    {
        let fits = value
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
        ensure!(
            fits,
            "{name} is part of a host name, and may hold only letters, digits and dashes"
        );
        url.push_str(value);
    } else {
        ensure!(
            escaping == Escaping::Path || !value.is_empty(),
            "{name} is empty, and the URL needs it"
        );
        let escaped = utf8_percent_encode(value, if whole { SEGMENT } else { PATH }).to_string();
        ensure!(
            !escaped.split('/').any(is_dot_segment),
            "{name} cannot be or hold the path segment \".\" or \"..\", which would name another object"
        );
        url.push_str(&escaped);
    }
    Ok(())
}

fn is_dot_segment(segment: &str) -> bool {
    matches!(
        segment.to_ascii_lowercase().replace("%2e", ".").as_str(),
        "." | ".."
    )
}
