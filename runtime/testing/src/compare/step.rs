//! What a case is made of.

use std::fmt;

use http::Method;
use tfsmith_model::Value;
use tfsmith_model::comparison::Instruction;

use super::hcl;
use super::target::Target;
use crate::{Fault, Mock};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    /// Validates, plans and applies a configuration, and then refreshes and plans again.
    /// A replacement ends the case at its plan, as others cover its delete and its create.
    Apply(Value),
    /// Validates and plans a configuration in which the value at a path is unknown.
    PlanUnknown(Value, String),
    Refresh,
    Destroy,
    /// Forgets the object, and imports it.
    Import(Handle),
    /// Reads the data source of the object.
    LookUp,
    /// Validates and reads this configuration of the data source that is compared.
    Read(Value),
    /// Gives each provider the state that the other wrote.
    Swap,
    /// The API comes to hold what this configuration would create, or nothing if it is null.
    Drift(Value),
    /// The API comes to give each array in reverse.
    Reverse,
    /// The next step meets trouble, and ends the case.
    Expect(Trouble),
}

/// What an import is given.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Handle {
    Id,
    Form(String),
    Identity,
}

/// Operations stay open for one poll, and one request may fail.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Trouble(pub Option<Failure>);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Failure {
    pub method: Method,
    pub path: String,
    /// How many such requests pass before it.
    pub after: usize,
    /// Without one, the request starts an operation that fails.
    pub status: Option<u16>,
}

impl Step {
    pub fn config(&self) -> Option<&Value> {
        match self {
            Self::Apply(config) | Self::PlanUnknown(config, _) | Self::Drift(config) => {
                Some(config)
            }
            _ => None,
        }
    }

    pub fn config_mut(&mut self) -> Option<&mut Value> {
        match self {
            Self::Apply(config) | Self::PlanUnknown(config, _) | Self::Drift(config) => {
                Some(config)
            }
            _ => None,
        }
    }

    pub fn instruction(&self, target: &Target) -> Instruction {
        let action = match self {
            Self::Apply(_) => "Apply".to_owned(),
            Self::PlanUnknown(..) => "Plan".to_owned(),
            Self::Refresh => "Refresh".to_owned(),
            Self::Destroy => "Destroy".to_owned(),
            Self::Import(Handle::Id) => "Import the object by its id".to_owned(),
            Self::Import(Handle::Form(form)) => format!("Import the object as {form}"),
            Self::Import(Handle::Identity) => "Import the object by its identity".to_owned(),
            Self::LookUp => "Read the object with its data source".to_owned(),
            Self::Read(_) => "Read".to_owned(),
            Self::Swap => "Go on with the state that the opposite provider wrote".to_owned(),
            Self::Drift(Value::Null) => "Outside Terraform, delete the object".to_owned(),
            Self::Drift(_) => "Outside Terraform, change the object to".to_owned(),
            Self::Reverse => "Outside Terraform, reverse each list of the object".to_owned(),
            Self::Expect(Trouble(None)) => "Let operations take a while".to_owned(),
            Self::Expect(Trouble(Some(failure))) => format!(
                "In the next step, let {} number {} to {} end in {}",
                failure.method,
                failure.after + 1,
                failure.path,
                failure.ending()
            ),
        };
        let unknown = match self {
            Self::PlanUnknown(_, path) => Some(path.as_str()),
            _ => None,
        };
        let config = self.config().filter(|config| !config.is_null());
        let configuration = match (self, &target.source) {
            (Self::Read(config), Some(source)) => Some(hcl::data_source(source, config)),
            _ => config.map(|config| hcl::resource(target, config, unknown)),
        };
        Instruction {
            action,
            configuration,
        }
    }
}

impl Trouble {
    pub fn arrange(&self, mock: &Mock) {
        const MESSAGE: &str = "the mock was told to fail";

        mock.set_lag(1);
        if let Some(failure) = &self.0 {
            let (method, path) = (failure.method.clone(), &failure.path);
            let fault = match failure.status {
                Some(status) => Fault::status(method, path, status, MESSAGE),
                None => Fault::operation(method, path, MESSAGE),
            };
            mock.inject(fault.after(failure.after));
        }
    }
}

impl Failure {
    fn ending(&self) -> String {
        (self.status).map_or("a failed operation".to_owned(), |status| status.to_string())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {} {}", self.ending(), self.method, self.path)
    }
}
