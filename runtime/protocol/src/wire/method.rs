//! The calls of the protocol, and their names in each version.

use std::io::Write;
use std::process::Command;

use anyhow::{Context, Result};

use crate::transport::Plugin;

/// Their messages differ only in the attributes of a schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    V5 = 5,
    V6 = 6,
}

impl Version {
    pub const ALL: [Self; 2] = [Self::V5, Self::V6];

    pub fn from_number(number: u32) -> Result<Self> {
        (Self::ALL.into_iter().find(|own| own.number() == number))
            .with_context(|| format!("there is no plugin protocol {number}"))
    }

    pub fn number(self) -> u32 {
        self as u32
    }

    /// Starts a provider binary in the version that it prefers.
    pub fn negotiate(command: Command, log: impl Write + Send + 'static) -> Result<(Self, Plugin)> {
        let plugin = Plugin::launch(command, &Self::ALL.map(Self::number), log)?;
        Ok((Self::from_number(plugin.version)?, plugin))
    }
}

macro_rules! methods {
    ($($method:ident = $v5:literal, $v6:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Method {
            $($method,)*
        }

        impl Method {
            pub const ALL: &[Self] = &[$(Self::$method,)*];

            /// Its gRPC path.
            pub fn path(self, version: Version) -> &'static str {
                match (self, version) {
                    $((Self::$method, Version::V5) => concat!("/tfplugin5.Provider/", $v5),)*
                    $((Self::$method, Version::V6) => concat!("/tfplugin6.Provider/", $v6),)*
                }
            }
        }
    };
}

methods! {
    Metadata = "GetMetadata", "GetMetadata";
    Schemas = "GetSchema", "GetProviderSchema";
    IdentitySchemas = "GetResourceIdentitySchemas", "GetResourceIdentitySchemas";
    Functions = "GetFunctions", "GetFunctions";
    ValidateSettings = "PrepareProviderConfig", "ValidateProviderConfig";
    Configure = "Configure", "ConfigureProvider";
    ValidateResource = "ValidateResourceTypeConfig", "ValidateResourceConfig";
    UpgradeState = "UpgradeResourceState", "UpgradeResourceState";
    UpgradeIdentity = "UpgradeResourceIdentity", "UpgradeResourceIdentity";
    Read = "ReadResource", "ReadResource";
    Plan = "PlanResourceChange", "PlanResourceChange";
    Apply = "ApplyResourceChange", "ApplyResourceChange";
    Import = "ImportResourceState", "ImportResourceState";
    Move = "MoveResourceState", "MoveResourceState";
    GenerateConfig = "GenerateResourceConfig", "GenerateResourceConfig";
    ValidateDataSource = "ValidateDataSourceConfig", "ValidateDataResourceConfig";
    ReadDataSource = "ReadDataSource", "ReadDataSource";
    CallFunction = "CallFunction", "CallFunction";
    ValidateEphemeral = "ValidateEphemeralResourceConfig", "ValidateEphemeralResourceConfig";
    OpenEphemeral = "OpenEphemeralResource", "OpenEphemeralResource";
    RenewEphemeral = "RenewEphemeralResource", "RenewEphemeralResource";
    CloseEphemeral = "CloseEphemeralResource", "CloseEphemeralResource";
    ValidateList = "ValidateListResourceConfig", "ValidateListResourceConfig";
    List = "ListResource", "ListResource";
    ValidateAction = "ValidateActionConfig", "ValidateActionConfig";
    PlanAction = "PlanAction", "PlanAction";
    InvokeAction = "InvokeAction", "InvokeAction";
    Stop = "Stop", "StopProvider";
}

impl Method {
    pub fn at(path: &str, version: Version) -> Option<Self> {
        (Self::ALL.iter().copied()).find(|method| method.path(version) == path)
    }

    /// Whether it has any number of replies.
    pub fn streams(self) -> bool {
        matches!(self, Self::List | Self::InvokeAction)
    }
}
