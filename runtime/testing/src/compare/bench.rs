//! Both providers, and the mock that they take turns on.

use std::fs;

use anyhow::{Context, Result};
use serde_json::Value as Json;
use tempfile::TempDir;
use tfsmith_model::Value;
use tfsmith_model::comparison::{Order, Pair};
use tfsmith_protocol::{Block, Client, Instance};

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
        let of_mock = Value::from(Json::from_iter(mock.settings().into_values().flatten()));
        let chosen = Value::from(Json::from_iter(order.settings.clone()));
        let side = |(binary, needs): (&'a String, &'a Needs)| Side {
            binary,
            environment: home.environment.clone(),
            needs,
            settings: settings_for(&needs.settings, &of_mock, &chosen),
            patience: order.patience,
            client: None,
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

/// The mock's settings that a provider knows, and all that the user chose. A release has no endpoint
/// for an API that it does not know yet.
fn settings_for(schema: &Block, of_mock: &Value, chosen: &Value) -> Value {
    let known =
        (of_mock.entries().iter()).filter(|(name, _)| schema.names().any(|own| own == *name));
    let settings = known.chain(chosen.entries());
    Value::map(settings.map(|(name, own)| (name, own.clone())))
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tfsmith_protocol::{NestedBlock, Nesting};

    use super::*;

    #[test]
    fn a_provider_gets_the_blocks_that_it_knows_and_all_that_the_user_chose() {
        let block = |name: &str| NestedBlock {
            name: name.to_owned(),
            nesting: Nesting::List,
            min_items: 0,
            max_items: 1,
            block: Block::default(),
        };
        let schema = Block {
            blocks: vec![block("pace"), block("retry")],
            ..Block::default()
        };
        let of_mock = json!({"pace": [{}], "retry": [{}], "later_endpoint": "here"});
        let chosen = json!({"retry": [], "misspelt": true});
        assert_eq!(
            settings_for(&schema, &of_mock.into(), &chosen.into()),
            Value::from(json!({"pace": [{}], "retry": [], "misspelt": true}))
        );
    }
}
