//! The data sources that every Google provider has.

mod client_config;
mod iam_policy;

use tfsmith_plugin::DataSource;
use tfsmith_rest::Client;

pub(crate) static ALL: &[&dyn DataSource<Client>] =
    &[&client_config::ClientConfig, &iam_policy::IamPolicy];
