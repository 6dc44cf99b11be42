//! How a provider on the plain platform proves who it is. This mirrors `tfsmith_plain`'s description.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Authentication {
    Bearer,
    Basic,
    ApiKeyHeader {
        header: String,
        prefix: String,
    },
    ApiKeyQuery {
        parameter: String,
    },
    #[serde(rename = "oauth2")]
    OAuth2 {
        token_url: String,
        scopes: Vec<String>,
    },
}
