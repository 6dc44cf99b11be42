//! The runtime crates that supply a provider's settings and transport, as generated code meets them.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Platform {
    Google,
    Kubernetes,
    Plain,
}

impl Platform {
    pub const ALL: [Self; 3] = [Self::Google, Self::Kubernetes, Self::Plain];

    /// The crate's folder below `runtime`, and its name after `tfsmith-`.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Google => "google",
            Self::Kubernetes => "kubernetes",
            Self::Plain => "plain",
        }
    }

    pub fn in_folder(folder: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|own| own.folder() == folder)
    }

    /// Whether the crate's `provider` function takes the `SETTINGS` that each product declares.
    pub fn takes_settings(self) -> bool {
        self == Self::Plain
    }
}
