//! Random schemas, configurations and servers, held to Terraform's rules.
//!
//! A failure names its seed. `SEEDS=4711..4712` runs that one, and a wider range searches further.

mod config;
mod schema;
mod server;

use std::ops::Range;

use fastrand::Rng;
use serde_json::{Value as Json, json};
use tfsmith_plugin::{Attribute, Instance, Outcome, Provider, Schema, Service, Typing, Value};
use tfsmith_protocol::{Block, Provider as _, Subject};
use tfsmith_rest::{
    Changes, Client, Encoding, Flatten, Method, Operation, RestResource, UpdateField, to_json,
};
use tfsmith_testing::rules;

use schema::{Field, Kind, Maker, Role};
use server::{FOREIGN, Server};

const TYPE: &str = "random_thing";

#[test]
fn any_configuration_settles_on_any_server_and_no_change_is_hidden() {
    let seeds: Range<u64> = std::env::var("SEEDS").map_or(0..600, |text| {
        let (first, end) = text.split_once("..").unwrap();
        first.parse().unwrap()..end.parse().unwrap()
    });
    let planted: usize = seeds.clone().map(|seed| World::new(seed).live()).sum();
    assert!(
        planted >= seeds.count(),
        "only {planted} changes were planted"
    );
}

struct World {
    seed: u64,
    rng: Rng,
    fields: &'static [Field],
    server: Server,
    service: Service<Client>,
    block: Block,
    instance: Instance,
}

impl World {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let roles = [
            Role::Optional,
            Role::Optional,
            Role::Required,
            Role::Output,
            Role::Secret,
            Role::Fixed,
        ];
        let fields = Maker {
            rng: &mut rng,
            count: 0,
        }
        .fields(3, &roles);
        let schema = &*Box::leak(Box::new(Kind::Object(fields)));
        let Kind::Object(fields) = schema else {
            unreachable!()
        };
        let resource = Box::leak(Box::new(resource(&mut rng, fields)));
        resource.schema.check().unwrap();

        let server = Server {
            schema,
            held: Default::default(),
        };
        let platform = server.clone();
        let provider = Provider::new([], move |_| Ok(Client::new(platform.clone())));
        let service = Service::new(provider.resources(&[resource]));
        service.configure(&Value::Null).into_result().unwrap();
        let published = service.schema(Subject::Resource(TYPE)).value;
        Self {
            block: published.unwrap().block,
            instance: Instance::default(),
            seed,
            rng,
            fields,
            server,
            service,
        }
    }

    /// Gives the number of changes that were planted.
    fn live(mut self) -> usize {
        let mut config = config::object(&mut self.rng, self.fields);
        let mut planted = 0;
        for _ in 0..4 {
            self.converge(&config);
            let others = config::other_values(self.server.schema, &config, "");
            if let Some((pointer, value)) = self.rng.choice(others) {
                let mut other = config.clone();
                *other.pointer_mut(&pointer).unwrap() = value;
                if self.as_held(&other) != self.as_held(&config) {
                    self.ignored_write_shows(&config, &other);
                    self.drift_shows(&config, &other);
                    planted += 1;
                }
            }
            config = self.next(&config);
        }
        planted
    }

    /// A change of order alone that the server undoes is rightly an ignored write, so none is made.
    fn next(&mut self, config: &Json) -> Json {
        let mut next = config::changed(&mut self.rng, self.fields, config);
        let [before, after] = [config, &next].map(|own| self.as_held(own));
        for Field { name, key, .. } in self.fields {
            if config[name].is_array() && next[name].is_array() && before[key] == after[key] {
                next[name] = config[name].clone();
            }
        }
        next
    }

    /// After an apply, the server holds what the configuration means, and the next plan is empty.
    fn converge(&mut self, config: &Json) {
        let is_kept = !self.instance.state.is_null() && !self.replaces(config);
        if is_kept {
            self.server.held.lock().unwrap().written[FOREIGN] = json!("another client's");
            self.refresh();
        } else {
            self.instance = Instance::default();
        }
        let outcome = self.apply(config);
        self.check(
            !outcome.failed(),
            &format!("{config} fails: {:?}", outcome.diagnostics),
        );

        let mut held = self.server.object();
        let foreign = held.as_object_mut().unwrap().remove(FOREIGN);
        self.check(foreign.is_some() == is_kept, "another client's key is lost");
        let meant = self.as_held(config);
        self.check(held == meant, &format!("{config} means {meant}"));
        self.refresh();
        self.check(
            self.plans_nothing(config),
            &format!("the second plan of {config} is not empty"),
        );
    }

    fn ignored_write_shows(&mut self, config: &Json, other: &Json) {
        self.server.held.lock().unwrap().ignores_updates = true;
        let outcome = self.apply(other);
        self.server.held.lock().unwrap().ignores_updates = false;
        self.check(
            outcome.failed(),
            &format!("the step from {config} to {other} is ignored in silence"),
        );
        self.refresh();
        self.check(
            self.plans_nothing(config),
            &format!("state does not keep {config}"),
        );
    }

    fn drift_shows(&mut self, config: &Json, other: &Json) {
        self.server.held.lock().unwrap().written = config::encoded(self.server.schema, other);
        self.refresh();
        self.check(
            !self.plans_nothing(config),
            &format!("drift from {config} is hidden"),
        );
        self.converge(config);
    }

    fn as_held(&self, config: &Json) -> Json {
        self.server
            .digest(&config::encoded(self.server.schema, config))
    }

    fn plan(&self, config: &Value) -> tfsmith_plugin::Planned {
        self.service.validate(TYPE, config).into_result().unwrap();
        let planned = self
            .service
            .plan(TYPE, &self.instance, config)
            .into_result()
            .unwrap();
        let broken = rules::of_plan(
            &self.block,
            &self.instance.state,
            config,
            &planned.instance.state,
        );
        self.check(
            broken.is_empty(),
            &format!("Terraform refuses the plan: {broken:?}"),
        );
        planned
    }

    fn replaces(&self, config: &Json) -> bool {
        !self
            .plan(&config.clone().into())
            .requires_replace
            .is_empty()
    }

    fn plans_nothing(&self, config: &Json) -> bool {
        self.plan(&config.clone().into()).instance.state == self.instance.state
    }

    /// Plans with a part of the configuration unknown, then with all of it, and applies.
    fn apply(&mut self, json: &Json) -> Outcome<()> {
        let config = Value::from(json.clone());
        let others = config::other_values(self.server.schema, json, "");
        let early = (self.rng.choice(others))
            .map(|(pointer, _)| self.plan(&with_unknown(&config, &pointer)));
        let planned = self.plan(&config).instance;
        if planned.state == self.instance.state {
            return Outcome::default();
        }
        let outcome = self.service.apply(TYPE, &self.instance, &planned, &config);
        let plans = early.iter().map(|own| &own.instance).chain([&planned]);
        for plan in plans.filter(|_| !outcome.failed()) {
            let broken = rules::of_result(&self.block.ty(), &plan.state, &outcome.value.state);
            self.check(
                broken.is_empty(),
                &format!("Terraform refuses the result: {broken:?}"),
            );
        }
        outcome.map(|instance| self.instance = instance)
    }

    /// Takes the state through a file, as each run of Terraform does, and reads.
    fn refresh(&mut self) {
        let version = self
            .service
            .schema(Subject::Resource(TYPE))
            .value
            .unwrap()
            .version;
        let stored = self
            .service
            .upgrade(TYPE, version as u32, to_json(&self.instance.state));
        self.instance.state = stored.into_result().unwrap();
        self.instance = self
            .service
            .read(TYPE, &self.instance)
            .into_result()
            .unwrap();
    }

    #[track_caller]
    fn check(&self, holds: bool, fault: &str) {
        assert!(
            holds,
            "seed {}: {fault}\nserver: {}\nstate: {}\nschema: {:?}",
            self.seed,
            self.server.object(),
            to_json(&self.instance.state),
            self.fields
        );
    }
}

fn resource(rng: &mut Rng, fields: &[Field]) -> RestResource {
    let tables = schema::tables(fields, false, false);
    let id = [Attribute::string("id").computed().stable()];
    let mut update = Operation::new(
        rng.choice([Method::Put, Method::Patch, Method::Patch])
            .unwrap(),
        "{{id}}",
    );
    if update.method == Method::Patch && rng.bool() {
        update.encoding = Encoding::MergePatch;
    }
    let sent = fields.iter().map(|own| UpdateField::new(own.name, &[]));
    RestResource {
        schema: Schema {
            name: TYPE,
            typing: Typing::Exact,
            attributes: [tables.attributes, &id].concat().leak(),
            ..Schema::EMPTY
        },
        expander: tables.expander,
        flattener: [tables.flattener, &[Flatten::value("id", "id")]]
            .concat()
            .leak(),
        id: "{{id}}",
        own_id: Some("id"),
        from_reply: &["id"],
        read: Some(Operation::new(Method::Get, "{{id}}")),
        update: Some(update),
        changes: Changes {
            fields: Vec::from_iter(sent).leak(),
            ..Changes::DEFAULT
        },
        ..RestResource::DEFAULT
    }
}

fn with_unknown(config: &Value, pointer: &str) -> Value {
    let mut config = config.clone();
    let place = pointer
        .split('/')
        .skip(1)
        .fold(&mut config, |value, step| match value {
            Value::List(items) => &mut items[step.parse::<usize>().unwrap()],
            Value::Map(entries) => entries.get_mut(step).unwrap(),
            _ => unreachable!(),
        });
    *place = Value::Unknown;
    config
}
