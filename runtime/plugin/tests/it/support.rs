//! A resource whose schema and handlers each test chooses.

use serde_json::Value as Json;
use tfsmith_plugin::{
    Attribute, Data, Instance, Outcome, Plan, Planned, Provider, Resource, Result, Schema, Service,
    Value,
};

pub const NAME: &str = "toy_widget";

/// A value from JSON, in which `"?"` stands for unknown.
macro_rules! value {
    ($($json:tt)+) => { $crate::support::from_json(serde_json::json!($($json)+)) };
}
pub(crate) use value;

pub fn from_json(json: Json) -> Value {
    match json {
        Json::String(text) if text == "?" => Value::Unknown,
        Json::Array(items) => Value::List(items.into_iter().map(from_json).collect()),
        Json::Object(entries) => Value::map(entries.into_iter().map(|(k, v)| (k, from_json(v)))),
        other => other.into(),
    }
}

pub struct Widget {
    pub schema: Schema,
    /// Serves every operation. Create sets an id first.
    pub handler: fn(&mut Data) -> Result<()>,
    pub adjust: fn(&mut Plan) -> Result<()>,
}

impl Widget {
    pub fn new(attributes: &[Attribute]) -> Self {
        Self {
            schema: Schema {
                name: NAME,
                attributes: attributes.to_vec().leak(),
                ..Schema::EMPTY
            },
            handler: |_| Ok(()),
            adjust: |_| Ok(()),
        }
    }

    /// From then on, a read of a value as the wrong type fails the test.
    pub fn start(self) -> Toy {
        self.start_in(Provider::new([], |_| Ok(())))
    }

    pub fn start_in(self, provider: Provider<()>) -> Toy {
        tfsmith_model::misread::forbid();
        let service = Service::new(provider.resources(&[&*Box::leak(Box::new(self))]));
        service.configure(&Value::Null).into_result().unwrap();
        Toy(service)
    }
}

impl Resource<()> for Widget {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn create(&self, (): &(), data: &mut Data) -> Result<()> {
        data.set_id("w");
        (self.handler)(data)
    }

    fn read(&self, (): &(), data: &mut Data) -> Result<()> {
        (self.handler)(data)
    }

    fn update(&self, (): &(), data: &mut Data) -> Result<()> {
        (self.handler)(data)
    }

    fn delete(&self, (): &(), data: &mut Data) -> Result<()> {
        (self.handler)(data)
    }

    fn import(&self, (): &(), data: &mut Data) -> Result<()> {
        (self.handler)(data)
    }

    fn plan(&self, (): &(), plan: &mut Plan) -> Result<()> {
        (self.adjust)(plan)
    }

    fn upgrade(&self, from: u32, state: &mut Json) -> Result<()> {
        state["name"] = format!("{}+{from}", state["name"].as_str().unwrap_or_default()).into();
        Ok(())
    }
}

pub struct Toy(pub Service<()>);

pub fn toy(attributes: &[Attribute]) -> Toy {
    Widget::new(attributes).start()
}

/// An object with this state, or none for null.
pub fn existing(mut state: Value) -> Instance {
    if let Value::Map(entries) = &mut state {
        entries.insert("id".to_owned(), "w".into());
    }
    Instance {
        state,
        ..Instance::default()
    }
}

impl Toy {
    pub fn plan(&self, prior: Value, config: Value) -> Planned {
        self.0
            .plan(NAME, &existing(prior), &config)
            .into_result()
            .unwrap()
    }

    pub fn planned(&self, prior: Value, config: Value) -> Value {
        self.plan(prior, config).instance.state
    }

    pub fn changes(&self, prior: Value, config: Value) -> bool {
        self.planned(prior.clone(), config) != existing(prior).state
    }

    pub fn replaces(&self, prior: Value, config: Value) -> Vec<String> {
        self.plan(prior, config)
            .requires_replace
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    pub fn apply(&self, prior: &Instance, config: &Value) -> Outcome<Instance> {
        let planned = self.0.plan(NAME, prior, config).into_result().unwrap();
        self.0.apply(NAME, prior, &planned.instance, config)
    }

    pub fn create(&self, config: Value) -> Instance {
        self.apply(&Instance::default(), &config)
            .into_result()
            .unwrap()
    }

    /// The detail of each diagnostic.
    pub fn findings(&self, config: Value) -> Vec<String> {
        self.0
            .validate(NAME, &config)
            .diagnostics
            .into_iter()
            .map(|d| d.detail)
            .collect()
    }
}

pub fn error<T>(outcome: Outcome<T>) -> String {
    outcome
        .into_result()
        .err()
        .expect("it should fail")
        .to_string()
}
