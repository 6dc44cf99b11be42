//! The data sources and ephemeral resources that every Google provider has.

mod client_config;
mod iam_policy;
pub(crate) mod userinfo;

use tfsmith_plugin::{DataSource, EphemeralResource};
use tfsmith_rest::{Client, Service};

pub(crate) static EPHEMERAL_RESOURCES: &[&dyn EphemeralResource<Client>] =
    &[&client_config::CURRENT];

/// The data sources, in their older form only if every product is that old.
pub(crate) fn builtins<'a>(
    mut services: impl ExactSizeIterator<Item = &'a Service>,
) -> Vec<&'static dyn DataSource<Client>> {
    let is_older = services.len() > 0 && services.all(|service| service.release == Some(4));
    match is_older {
        true => vec![&client_config::VERSION_4, &iam_policy::IamPolicy],
        false => vec![
            &client_config::CURRENT,
            &iam_policy::IamPolicy,
            &userinfo::Userinfo,
        ],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_provider_of_older_products_has_the_older_client_config() {
        let older = Service {
            release: Some(4),
            ..Service::DEFAULT
        };
        let has_labels = |services: &[&Service]| {
            let attributes = builtins(services.iter().copied())[0].schema().attributes;
            attributes
                .iter()
                .any(|attribute| attribute.name == "default_labels")
        };
        assert!(!has_labels(&[&older]));
        assert!(has_labels(&[&older, &Service::DEFAULT]));
        assert!(has_labels(&[]));
    }
}
