use std::sync::Barrier;
use std::thread;
use std::time::Duration;

use fastrand::Rng;
use tfsmith_plugin::{Attribute as A, Block, Instance, Literal, Timeouts, Type, Value, bail};

use crate::support::{NAME, Widget, error, existing, toy, value};

const INNER: Block = &[
    A::string("text"),
    A::int("size"),
    A::map("tags"),
    A::string("uid").computed(),
];

#[test]
fn state_has_zeros_inside_blocks_and_null_where_nothing_was_planned() {
    let toy = toy(&[
        A::block("inner", INNER),
        A::string("note"),
        A::string("url").computed(),
    ]);
    assert_eq!(
        toy.create(value!({"inner": [{}]})).state,
        value!({"id": "w", "note": null, "url": null, "inner": [{"text": "", "size": 0, "tags": null, "uid": ""}]})
    );
}

#[test]
fn writes_are_converted_or_refused_by_the_schema() {
    let toy = Widget {
        handler: |data| {
            let mut refusal = |name, value| data.set(name, value).unwrap_err().to_string();
            assert_eq!(
                refusal("nope", value!(1)),
                "toy_widget has no attribute \"nope\""
            );
            assert_eq!(
                refusal("inner", value!([{"x": 1}])),
                "inner.0 has no attribute \"x\""
            );
            assert_eq!(
                refusal("inner", value!([{"size": "secret"}])),
                "inner.0.size must be a number, but is text"
            );
            assert_eq!(
                refusal("inner", value!([{"size": 1.5}])),
                "inner.0.size must be a whole number"
            );
            data.set("inner", value!([{"text": 7, "size": "9007199254740993"}]))
        },
        ..Widget::new(&[A::block("inner", INNER).computed()])
    }
    .start();
    assert_eq!(
        *toy.create(value!({})).state.at("inner"),
        value!([{"text": "7", "size": 9_007_199_254_740_993_i64, "tags": {}, "uid": ""}])
    );
}

#[test]
fn an_update_reads_the_prior_value_of_an_unknown_and_zero_for_a_removed_one() {
    let toy = Widget {
        adjust: |plan| plan.set("etag", Value::Unknown),
        handler: |data| {
            assert_eq!(
                *data.get(""),
                value!({"id": "w", "etag": "e1", "size": 0, "tags": ["b", "a"]})
            );
            assert!(
                data.has_change("size") && !data.has_change("tags") && !data.has_change("etag")
            );
            Ok(())
        },
        ..Widget::new(&[
            A::string("etag").computed(),
            A::int("size"),
            A::set("tags", &Type::String),
        ])
    }
    .start();
    let prior = existing(value!({"etag": "e1", "size": 3, "tags": ["b", "a"]}));
    let state = toy
        .apply(&prior, &value!({"tags": ["a", "b"]}))
        .into_result()
        .unwrap()
        .state;
    assert_eq!(state.at("etag").as_str(), "e1");
}

#[test]
fn the_handler_gets_the_original_and_state_keeps_the_normal_form() {
    const KEY: Block = &[A::string("pem").normalize(|pem| pem.as_str().len().to_string().into())];
    let toy = Widget {
        handler: |data| data.set("sent", data.get("key.0.pem").clone()),
        ..Widget::new(&[A::block_set("key", KEY), A::string("sent").computed()])
    }
    .start();
    let state = toy.create(value!({"key": [{"pem": "abc"}]})).state;
    assert_eq!(
        state,
        value!({"id": "w", "key": [{"pem": "3"}], "sent": "abc"})
    );
    assert!(!toy.changes(state, value!({"key": [{"pem": "abc"}]})));
}

#[test]
fn a_write_only_value_reaches_the_handler_and_nothing_else() {
    let toy = Widget {
        handler: |data| {
            assert_eq!(data.config("password").as_str(), "hunter2");
            data.set("password", "hunter2")
        },
        ..Widget::new(&[A::string("password").write_only()])
    }
    .start();
    let config = || value!({"password": "hunter2"});
    assert!(toy.planned(Value::Null, config()).at("password").is_null());
    assert!(toy.create(config()).state.at("password").is_null());
    assert!(!toy.changes(value!({}), config()));
}

#[test]
fn a_create_that_fails_or_panics_keeps_the_object_only_if_it_has_an_id() {
    let create = |handler| {
        Widget {
            handler,
            ..Widget::new(&[])
        }
        .start()
        .apply(&Instance::default(), &value!({}))
    };
    let panicked = create(|_| panic!("oh no"));
    assert_eq!(panicked.value.state, value!({"id": "w"}));
    assert!(error(panicked).ends_with("oh no"));

    let refused = create(|data| {
        data.set_id("");
        bail!("refused")
    });
    assert_eq!(refused.value, Instance::default());
    assert_eq!(error(refused), "refused");
}

#[test]
fn a_failed_update_or_delete_keeps_prior_state_and_confirmed_writes() {
    let toy = Widget {
        handler: |data| {
            data.set("a", data.get("a").clone())?;
            bail!("b was refused")
        },
        ..Widget::new(&[A::int("a"), A::int("b")])
    }
    .start();
    let prior = existing(value!({"a": 1, "b": 1}));
    let updated = toy.apply(&prior, &value!({"a": 2, "b": 2}));
    assert!(updated.failed());
    assert_eq!(updated.value.state, value!({"id": "w", "a": 2, "b": 1}));
    let deleted = toy.apply(&prior, &Value::Null);
    assert!(deleted.failed());
    assert_eq!(deleted.value, prior);
}

#[test]
fn a_wait_ends_at_the_configured_timeout() {
    let mut widget = Widget {
        handler: |data| data.sleep(Duration::MAX),
        ..Widget::new(&[])
    };
    widget.schema.timeouts = Timeouts {
        create: Some(Duration::from_secs(3600)),
        ..Timeouts::NONE
    };
    let toy = widget.start();
    let create = |limit: &str| value!({"timeouts": {"create": limit}});
    assert_eq!(
        error(toy.apply(&Instance::default(), &create("5ms"))),
        "timeout: not done after 5ms"
    );
    assert!(
        error(toy.0.plan(NAME, &Instance::default(), &create("soon")))
            .starts_with("timeouts.create: invalid duration \"soon\"")
    );
    assert_eq!(
        *toy.planned(Value::Null, create("?")).at("timeouts.create"),
        Value::Unknown
    );
    assert!(!toy.changes(value!({}), create("1m")));
}

#[test]
fn stop_ends_a_wait_and_keeps_what_was_created() {
    static STARTED: Barrier = Barrier::new(2);
    let toy = Widget {
        handler: |data| {
            STARTED.wait();
            data.sleep(Duration::MAX)
        },
        ..Widget::new(&[])
    }
    .start();
    let outcome = thread::scope(|scope| {
        let apply = scope.spawn(|| toy.apply(&Instance::default(), &value!({})));
        STARTED.wait();
        toy.0.stop();
        apply.join().unwrap()
    });
    assert_eq!(outcome.value.state, value!({"id": "w"}));
    assert!(error(outcome).starts_with("interrupted"));
}

const LEAVES: Block = &[
    A::string("text"),
    A::int("size").default(Literal::Int(1)),
    A::bool("on").optional_computed(),
    A::map("tags"),
    A::set("ports", &Type::Int),
    A::string("uid").computed(),
];
const NESTED: Block = &[
    A::int("rank"),
    A::block_list("list", LEAVES),
    A::block_set("set", LEAVES),
];

fn any_object(rng: &mut Rng, block: Block) -> Value {
    let mut object = Vec::new();
    for attribute in block.iter().filter(|attribute| attribute.name != "uid") {
        if rng.bool() {
            object.push((attribute.name, any_value(rng, attribute.ty)));
        }
    }
    Value::map(object)
}

fn any_value(rng: &mut Rng, ty: Type) -> Value {
    let count = 0..rng.usize(..3);
    match ty {
        Type::String => "a".repeat(count.len()).into(),
        Type::Int | Type::Float => rng.i64(0..3).into(),
        Type::Bool => rng.bool().into(),
        Type::Map(entry) => Value::map(count.map(|key| (key.to_string(), any_value(rng, *entry)))),
        Type::List(item) | Type::Set(item) => {
            Value::List(count.map(|_| any_value(rng, *item)).collect())
        }
        Type::BlockList(block) | Type::BlockSet(block) => {
            Value::List(count.map(|_| any_object(rng, block)).collect())
        }
        Type::Object(block) => any_object(rng, block),
    }
}

#[test]
fn a_plan_after_any_apply_is_empty() {
    const ROOT: Block = &[
        A::string("text"),
        A::block_list("list", NESTED),
        A::block_set("set", NESTED),
    ];
    let toy = toy(ROOT);
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let mut instance = Instance::default();
        for _ in 0..3 {
            let config = any_object(&mut rng, ROOT);
            instance = toy.apply(&instance, &config).into_result().unwrap();
            assert!(instance.state.is_known(), "seed {seed}");
            assert_eq!(
                toy.planned(instance.state.clone(), config),
                instance.state,
                "seed {seed}"
            );
        }
    }
}
