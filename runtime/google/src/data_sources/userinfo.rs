//! `google_client_openid_userinfo`: whom the provider's credentials stand for.

use tfsmith_plugin::{Attribute, Data, DataSource, ErrorContext, Result, Schema};
use tfsmith_rest::{Client, Context, Json, Method, Service};

use crate::platform::Google;
use crate::settings::DEFAULT_UNIVERSE;

pub(crate) struct Userinfo;

/// It refuses a request that names a project to bill.
pub(crate) static OPENID: Service = Service {
    name: "openid_connect",
    base_url: "https://openidconnect.googleapis.com/v1/",
    ..Service::DEFAULT
};

static SCHEMA: Schema = Schema {
    name: "google_client_openid_userinfo",
    description: "Whom the provider's credentials stand for.",
    attributes: &[
        Attribute::string("email")
            .computed()
            .describe("The address of the user or the service account."),
        Attribute::string("id")
            .computed()
            .describe("The same address."),
    ],
    ..Schema::EMPTY
};

impl DataSource<Client> for Userinfo {
    fn schema(&self) -> &Schema {
        &SCHEMA
    }

    fn read(&self, client: &Client, data: &mut Data) -> Result<()> {
        let google = client.platform::<Google>()?;
        google.settings.ensure_identity_known()?;
        // Another universe's token must not go to this one's host.
        if google.settings.identity.universe != DEFAULT_UNIVERSE {
            data.set_id("unknown");
            return data.set("email", "");
        }
        let cx = Context::new(client, &OPENID, data);
        let reply = cx.call(Method::Get, "userinfo", Json::Null)?;
        let email = (reply["email"].as_str())
            .context("the credentials give no address: they need the scope `userinfo.email`")?;
        data.set_id(email);
        data.set("email", email)
    }
}
