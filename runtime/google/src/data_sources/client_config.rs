//! `google_client_config`: the provider's own settings, and a token for other providers to use.

use tfsmith_plugin::{Attribute, Data, DataSource, Result, Schema};
use tfsmith_rest::{Client, block_on};

use crate::platform::Google;

pub(crate) struct ClientConfig;

static SCHEMA: Schema = Schema {
    name: "google_client_config",
    description: "The settings that the provider runs with.",
    attributes: &[
        Attribute::string("access_token")
            .computed()
            .sensitive()
            .describe("The OAuth 2.0 token that the provider sends."),
        Attribute::map("default_labels")
            .computed()
            .describe("The labels that every resource gets."),
        Attribute::string("id")
            .computed()
            .describe("The project, region and zone as one path."),
        Attribute::string("project")
            .computed()
            .describe("The default project."),
        Attribute::string("region")
            .computed()
            .describe("The default region."),
        Attribute::string("zone")
            .computed()
            .describe("The default zone."),
    ],
    ..Schema::EMPTY
};

impl DataSource<Client> for ClientConfig {
    fn schema(&self) -> &Schema {
        &SCHEMA
    }

    fn read(&self, client: &Client, data: &mut Data) -> Result<()> {
        let google = client.platform::<Google>()?;
        let settings = &google.settings;
        let (project, region, zone) = (&settings.project, &settings.region, &settings.zone);
        data.set_id(format!("projects/{project}/regions/{region}/zones/{zone}"));
        data.set("project", project.as_str())?;
        data.set("region", region.as_str())?;
        data.set("zone", zone.as_str())?;
        data.set("default_labels", settings.labels.defaults.clone())?;
        data.set("access_token", block_on(google.credentials.access_token())?)
    }
}
