//! Images, which users name in full, by family or by a short form.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::regex;

use super::links::{named_in, request_to};

/// The project of the public images whose names hold a word. The first word that fits counts.
const PUBLIC_PROJECTS: [(&str, &str); 11] = [
    ("fedora-coreos", "fedora-coreos-cloud"),
    ("centos", "centos-cloud"),
    ("coreos", "coreos-cloud"),
    ("debian", "debian-cloud"),
    ("opensuse", "opensuse-cloud"),
    ("rhel", "rhel-cloud"),
    ("rocky-linux", "rocky-linux-cloud"),
    ("sles", "suse-cloud"),
    ("ubuntu", "ubuntu-os-cloud"),
    ("windows-sql", "windows-sql-cloud"),
    ("windows", "windows-cloud"),
];

/// Images whose names do not tell their family, and how the families that they may be in start.
const UNNAMED_FAMILIES: [(&str, &str); 2] = [
    (r"^fedora-coreos(-\d+){4}-gcp-(x86-64|aarch64)$", "fedora-"),
    (r"^sles-\d+-\d+-v\d+-x86-64$", "sles-"),
];

/// What a user's text says about an image.
#[derive(Debug, PartialEq)]
struct Wanted<'a> {
    project: Option<&'a str>,
    name: &'a str,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Image,
    Family,
    Either,
}

impl<'a> Wanted<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let steps: Vec<_> = text.split('/').collect();
        let (project, kind) = match *steps.as_slice() {
            [.., "global", "images", "family", _] | ["family", _] => {
                (named_in(text, "projects"), Kind::Family)
            }
            [.., "global", "images", _] => (named_in(text, "projects"), Kind::Image),
            [project, _] => (Some(project), Kind::Either),
            [_] => (None, Kind::Either),
            _ => return None,
        };
        let name = last_segment(text);
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        name.chars().all(is_plain).then_some(Self {
            project,
            name,
            kind,
        })
    }

    /// Whether the image at a link may be the one that was meant.
    fn is_met_by(&self, link: &str) -> bool {
        let Some((owner, image)) = linked_image(link) else {
            return false;
        };
        let same_project = self
            .project
            .is_none_or(|project| project == owner || PUBLIC_PROJECTS.contains(&(project, owner)));
        same_project
            && (self.kind != Kind::Family && image == self.name
                || self.kind != Kind::Image && is_in_family(image, self.name))
    }
}

/// The project and the name in a link of the form that the API answers with.
fn linked_image(link: &str) -> Option<(&str, &str)> {
    match *link.split('/').collect::<Vec<_>>().as_slice() {
        [
            "https:",
            "",
            host,
            "compute",
            _,
            "projects",
            project,
            "global",
            "images",
            name,
            ..,
        ] if host == "www.googleapis.com" || host.starts_with("compute.") => Some((project, name)),
        _ => None,
    }
}

/// The path that the API takes for an image. For a short form, it asks which candidate exists.
pub(super) fn resolve_image(cx: &Context, text: &str) -> Result<String> {
    if linked_image(text).is_some() || text.starts_with("global/images/") {
        return Ok(text.to_owned());
    }
    let wanted =
        Wanted::parse(text).with_context(|| format!("{text:?} names no image or family"))?;
    let collections: &[&str] = match wanted.kind {
        Kind::Image => &["images"],
        Kind::Family => &["images/family"],
        Kind::Either => &["images", "images/family"],
    };
    let own = cx.placeholder("project")?;
    let public = PUBLIC_PROJECTS.iter().find(|(word, _)| text.contains(word));
    let projects = match wanted.project {
        Some(project) => vec![project],
        None => std::iter::once(own.as_str())
            .chain(public.map(|(_, project)| *project))
            .collect(),
    };
    for collection in collections {
        let local = format!("global/{collection}/{}", wanted.name);
        for project in &projects {
            let path = format!("projects/{project}/{local}");
            if wanted.project.is_some() && wanted.kind != Kind::Either {
                return Ok(path);
            }
            match cx.send(&request_to(cx, Method::Get, &path)?) {
                Ok(_) if wanted.project.is_none() && *project == own => return Ok(local),
                Ok(_) => return Ok(path),
                Err(error) if ApiError::is(&error, 404) => {}
                Err(error) => return Err(error),
            }
        }
    }
    bail!(
        "there is no image or family {text:?} in {}",
        projects.join(" or ")
    )
}

/// The API answers with the link of one image, whatever form or family the user wrote.
#[hook]
pub fn same_image(change: &Change) -> bool {
    Wanted::parse(change.new.as_str()).is_some_and(|wanted| wanted.is_met_by(change.old.as_str()))
}

/// Goes by the names alone, as a plan may not ask the API.
fn is_in_family(image: &str, family: &str) -> bool {
    const ARCHITECTURES: [&str; 2] = ["-arm64", "-amd64"];
    let wanted = ARCHITECTURES
        .into_iter()
        .find(|suffix| family.ends_with(suffix));
    let stem = wanted.and_then(|suffix| family.strip_suffix(suffix));
    if image.contains(stem.unwrap_or(family)) {
        return wanted
            == ARCHITECTURES
                .into_iter()
                .find(|suffix| image.contains(suffix));
    }
    let windows = family.replacen("windows-", "windows-server-", 1);
    image.replacen("-dc-", "-", 1).contains(&windows)
        || UNNAMED_FAMILIES.iter().any(|(images, families)| {
            family.starts_with(families) && regex(images).is_ok_and(|form| form.is_match(image))
        })
        || public_family(image).as_deref() == Some(family)
}

/// The family of a public image whose name does not hold the family's.
fn public_family(image: &str) -> Option<String> {
    let parts = |pattern: &str| -> Option<Vec<&str>> {
        let found = regex(pattern).ok()?.captures(image)?;
        Some(
            found
                .iter()
                .skip(1)
                .map(|part| part.map_or("", |part| part.as_str()))
                .collect(),
        )
    };
    if let Some([flavor, release, architecture]) =
        parts(r"^ubuntu-(minimal-)?(\d+)(?:.*(-a(?:rm|md)64))?").as_deref()
    {
        return Some(format!("ubuntu-{flavor}{release}-lts{architecture}"));
    }
    if let Some([milestone]) = parts(r"^cos-(\d+)-").as_deref() {
        return Some(format!("cos-{milestone}-lts"));
    }
    let sql =
        parts(r"^sql-(?:server-)?(\d{4})-([a-z]+)-windows-(?:server-)?(\d{4}(?:-r\d+)?)-dc-v")?;
    let [year, edition, windows] = *sql.as_slice() else {
        return None;
    };
    let edition = match edition {
        "enterprise" => "ent",
        "standard" => "std",
        "express" => "exp",
        other => other,
    };
    Some(format!("sql-{edition}-{year}-win-{windows}"))
}

/// Sees no change between the standard and the URL-safe spelling of base64.
#[hook]
pub fn same_base64(change: &Change) -> bool {
    let plain = |text: &Value| {
        text.as_str()
            .replace(['\r', '\n', '='], "")
            .replace('+', "-")
            .replace('/', "_")
    };
    change.kind != ChangeKind::Length && plain(change.old) == plain(change.new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_matches_the_link_that_it_resolves_to() {
        let link = "https://www.googleapis.com/compute/v1/projects/debian-cloud/global/images/debian-12-bookworm-v1";
        let matches = |text| Wanted::parse(text).is_some_and(|wanted| wanted.is_met_by(link));
        for text in [
            "debian-12",
            "debian/debian-12",
            "family/debian-12",
            "global/images/debian-12-bookworm-v1",
            "projects/debian-cloud/global/images/family/debian-12",
        ] {
            assert!(matches(text), "{text}");
        }
        for text in [
            "debian-11",
            "mine/debian-12",
            "global/images/debian-12",
            "a/b/c",
            "debian-12.",
        ] {
            assert!(!matches(text), "{text}");
        }
    }

    #[test]
    fn public_images_are_known_by_their_vendors_rules() {
        for (image, family, expected) in [
            ("debian-12-bookworm-arm64-v1", "debian-12-arm64", true),
            ("debian-12-bookworm-arm64-v1", "debian-12", false),
            ("debian-12-bookworm-v1", "debian-12-arm64", false),
            (
                "ubuntu-minimal-2404-noble-amd64-v1",
                "ubuntu-minimal-2404-lts-amd64",
                true,
            ),
            ("ubuntu-2404-noble-amd64-v1", "ubuntu-2404", false),
            ("ubuntu-2204-jammy-v1", "ubuntu-2404-lts", false),
            ("sles-15-sp5-v1-x86-64", "sles-15", true),
            ("sles-15-sp5-v1-x86-64", "sles-12", false),
            ("sles-16-0-v1-x86-64", "sles-16-0-x86-64", true),
            (
                "fedora-coreos-41-1-3-0-gcp-x86-64",
                "fedora-coreos-stable",
                true,
            ),
            ("cos-109-17800-0-45", "cos-109-lts", true),
            (
                "sql-2017-standard-windows-2012-r2-dc-v1",
                "sql-std-2017-win-2012-r2",
                true,
            ),
            ("windows-server-2022-dc-core-v1", "windows-2022-core", true),
        ] {
            assert_eq!(is_in_family(image, family), expected, "{image} in {family}");
        }
    }
}
