//! Both providers, and the mock that they take turns on.

use std::fs;

use anyhow::{Context, Result};
use serde_json::Value as Json;
use tempfile::TempDir;
use tfsmith_model::Value;
use tfsmith_model::comparison::{Order, Pair};
use tfsmith_protocol::{Client, Instance};

use super::side::{self, Breakdown, Environment, Needs, Side};
use super::step::Trouble;
use super::target::Target;
use crate::driver::Terraform;
use crate::mock::Snapshot;
use crate::{Api, Mock, Request};

pub(super) struct Bench<'a> {
    sides: Pair<Side<'a>>,
    mock: Mock,
    _home: Home,
}

/// An empty home folder, and the variables that send each request of a provider to the mock.
pub(super) struct Home {
    environment: Environment,
    _folder: TempDir,
}

/// What Terraform and the API hold, as one provider has left it.
#[derive(Clone, Default, PartialEq)]
pub(super) struct World {
    pub instance: Instance,
    pub server: Snapshot,
}

/// What a provider answered, and what it asked of the API meanwhile.
pub(super) struct Seen<T> {
    pub answer: Result<T, Breakdown>,
    pub requests: Vec<Request>,
}

impl Home {
    pub fn new(mock: &Mock) -> Result<Self> {
        let folder = TempDir::new().context("cannot make a home folder for the providers")?;
        let certificate = folder.path().join("authority.pem");
        fs::write(&certificate, mock.authority()?)
            .with_context(|| format!("cannot write {}", certificate.display()))?;
        let environment = Environment::from([
            ("HOME", folder.path().into()),
            ("HTTPS_PROXY", mock.origin().into()),
            ("HTTP_PROXY", mock.origin().into()),
            ("SSL_CERT_FILE", certificate.into()),
            ("SSL_CERT_DIR", folder.path().into()),
        ]);
        Ok(Self {
            environment,
            _folder: folder,
        })
    }

    pub fn launch(&self, binary: &str) -> Result<Client> {
        side::launch(binary, &self.environment)
    }
}

impl<'a> Bench<'a> {
    /// The providers start at their first call.
    pub fn new(order: &'a Order, needs: Pair<&'a Needs>) -> Result<Self> {
        let mock = Mock::start_all(order.products.iter().map(|(api, _)| api.only("")))?;
        let home = Home::new(&mock)?;
        let settings = (mock.settings().into_values().flatten()).chain(order.settings.clone());
        let settings = Value::from(Json::from_iter(settings));
        let side = |(binary, needs): (&'a String, &'a Needs)| {
            // A release has no endpoint for an API that it does not know yet.
            let known = &needs.settings.attributes;
            let own = settings.entries().iter().filter(|(name, _)| {
                known.iter().any(|own| own.name == **name) || order.settings.contains_key(*name)
            });
            Side {
                binary,
                environment: home.environment.clone(),
                needs,
                settings: Value::map(own.map(|(name, own)| (name, own.clone()))),
                patience: order.patience,
                client: None,
            }
        };
        Ok(Self {
            sides: order.binaries.as_ref().zip(needs).map(side),
            mock,
            _home: home,
        })
    }

    /// Ends both processes, and serves another API.
    pub fn reset(&mut self, api: Api) {
        self.sides.as_mut().map(|side| side.client = None);
        self.mock.serve_only(api);
    }

    /// Has each provider make its calls in its own world, which keeps what they do to the API.
    pub fn both<I, T>(
        &mut self,
        target: &Target,
        worlds: &mut Pair<World>,
        trouble: Option<&Trouble>,
        inputs: Pair<I>,
        calls: impl Fn(&Terraform, &Instance, I) -> T,
    ) -> Result<Pair<Seen<T>>> {
        let mock = &self.mock;
        let sides = self.sides.as_mut().zip(target.schemas.as_ref());
        let turns = sides.zip(worlds.as_mut().zip(inputs));
        let seen = turns.map(|((side, schema), (world, input))| {
            let answer = side.call(|client| {
                mock.begin(world.server.clone());
                trouble.inspect(|trouble| trouble.arrange(mock));
                let terraform = Terraform::unwatched(client, target.name, &schema.block);
                calls(&terraform, &world.instance, input)
            })?;
            world.server = mock.snapshot();
            Ok(Seen {
                answer,
                requests: mock.requests(),
            })
        });
        seen.transpose()
    }
}
