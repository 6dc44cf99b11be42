//! Version 5 of the protocol: the calls of a [`Provider`](crate::Provider) as messages.

mod client;
mod convert;
mod messages;
mod schema;
mod server;

pub use client::Client;
pub use server::Server;

pub const VERSION: u32 = 5;

/// The gRPC path of each call.
mod method {
    macro_rules! paths {
        ($($constant:ident = $name:literal,)*) => {
            $(pub const $constant: &str = concat!("/tfplugin5.Provider/", $name);)*
        };
    }

    paths! {
        METADATA = "GetMetadata",
        SCHEMAS = "GetSchema",
        IDENTITY_SCHEMAS = "GetResourceIdentitySchemas",
        FUNCTIONS = "GetFunctions",
        VALIDATE_SETTINGS = "PrepareProviderConfig",
        CONFIGURE = "Configure",
        VALIDATE_RESOURCE = "ValidateResourceTypeConfig",
        UPGRADE_STATE = "UpgradeResourceState",
        UPGRADE_IDENTITY = "UpgradeResourceIdentity",
        READ = "ReadResource",
        PLAN = "PlanResourceChange",
        APPLY = "ApplyResourceChange",
        IMPORT = "ImportResourceState",
        MOVE = "MoveResourceState",
        GENERATE_CONFIG = "GenerateResourceConfig",
        VALIDATE_DATA_SOURCE = "ValidateDataSourceConfig",
        READ_DATA_SOURCE = "ReadDataSource",
        STOP = "Stop",
    }
}
