//! A platform for any REST API: an endpoint, one scheme of authentication, and no other conventions.

mod authentication;
mod oauth2;
mod platform;
mod settings;

use tfsmith_plugin::Provider;
use tfsmith_rest::{Client, Product};

pub use authentication::Authentication;
pub use settings::Settings;

/// The provider that serves these products.
pub fn provider(settings: &'static Settings, products: &[&'static Product]) -> Provider<Client> {
    let configure = |data: &mut tfsmith_plugin::Data| {
        let source = settings::Source {
            settings,
            block: data.config(""),
            environment: &|name| std::env::var(name).ok(),
        };
        platform::Plain::configure(&source).map(Client::new)
    };
    products.iter().fold(
        Provider::new(settings.attributes(), configure),
        |provider, product| {
            provider
                .resources(product.resources)
                .data_sources(product.data_sources)
        },
    )
}
