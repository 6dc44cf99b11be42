//! Google Cloud settings, credentials, labels, operations and IAM for tfsmith providers.

pub mod batching;
mod credentials;
mod data_sources;
pub mod hooks;
pub mod iam;
mod links;
#[cfg(test)]
mod loopback;
mod platform;
mod settings;
pub mod upload;

use tfsmith_plugin::{Provider, known_at_build};
use tfsmith_rest::{Client, Product};

use platform::Google;
use settings::Inputs;

/// The provider `google`, with these products built in.
pub fn provider(products: &[&'static Product]) -> Provider<Client> {
    let builtins = data_sources::builtins(products.iter().map(|product| product.service));
    let names = || Vec::from_iter(products.iter().map(|product| product.service.name)).join("\n");
    let services = Vec::from_iter(known_at_build("services", names).lines());
    let provider = Provider::new(settings::schema::attributes(&services), move |data| {
        let mut block = data.fallback_settings().entries().clone();
        block.extend(data.config("").entries().clone());
        let inputs = Inputs {
            block: &block.into(),
            environment: &|name| std::env::var(name).ok(),
        };
        let settings = inputs.settings(&services)?;
        for warning in &settings.warnings {
            data.warn(*warning);
        }
        Ok(Client::new(Google::new(settings)))
    });
    let provider = provider
        .with_sdk_sensitivity()
        .with_sdk_plans()
        .meta(settings::schema::META)
        .data_sources(&builtins)
        .ephemeral_resources(data_sources::EPHEMERAL_RESOURCES);
    products
        .iter()
        .fold(provider, |provider, product| product.added_to(provider))
}
