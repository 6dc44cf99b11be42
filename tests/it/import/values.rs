//! Nulls, what a server fills in, and how it says that an object is gone.

use serde_json::{Value, json};

use super::jars::{CREATE, Jars, READ, UPDATE, body, object};
use super::{LIBRARY, assert_fields, definition, field, imported, yaml};

#[test]
fn null_in_any_spelling_clears_a_field() {
    for schema in [
        "{type: integer, nullable: true}",
        "{type: integer, x-nullable: true}",
        "{type: [integer, 'null']}",
        "{anyOf: [{type: integer}, {type: 'null'}]}",
        "{oneOf: [{enum: [null]}, {type: integer}]}",
        "{allOf: [{type: integer}], nullable: true}",
        "{enum: [1, 2, null]}",
    ] {
        let jar = Jars::with(&format!(
            "{{size: {schema}, lid: {{properties: {{size: {schema}}}}}}}"
        ))
        .jar();
        assert_fields(
            &jar,
            "{size: &size {type: Integer, nullable: true}, lid.size: *size}",
        );
    }
}

#[test]
fn null_clears_nothing_where_the_update_or_the_read_rules_it_out() {
    let jars = || Jars::with("label: {type: string, nullable: true}");
    let plain = object("label: {type: string}");
    let mut always = plain.clone();
    always["required"] = json!(["label"]);
    for (part, schema, expected) in [
        (CREATE, &plain, json!(true)),
        (READ, &plain, json!(true)),
        (UPDATE, &plain, Value::Null),
        (READ, &always, Value::Null),
    ] {
        let jar = jars().set(part, schema.clone()).jar();
        assert_eq!(
            field(&jar, "label")["nullable"],
            expected,
            "{part}: {schema}"
        );
    }
}

#[test]
fn what_only_a_create_takes_accepts_the_servers_choice() {
    let properties = "
        label: {type: string}
        glass: {type: string, default: clear}
        tags: {type: array, items: {type: string}}
        seals: {type: array, items: {properties: {wax: {type: string}}}}
        lid: {properties: {thread: {type: string}, colour: {type: string}}}
        recipe: {type: string, writeOnly: true}";
    let update = object("{label: {type: string}, lid: {properties: {colour: {type: string}}}}");
    let expected = "
        label: {type: String}
        glass: {type: String, immutable: true, default_from_api: true, server_default: clear}
        tags: {type: Array, item_type: {type: String}, immutable: true, default_from_api: true}
        seals.wax: {type: String, immutable: true, default_from_api: true}
        lid: {type: NestedObject, default_from_api: true}
        lid.thread: {type: String, immutable: true, default_from_api: true}
        lid.colour: {type: String}
        recipe: {type: String, immutable: true, input_only: true}";
    assert_fields(
        &Jars::with(properties).set(UPDATE, update).sdk_jar(),
        expected,
    );

    let never_updated = Jars::with(properties)
        .set("/paths/~1jars~1{id}/patch", Value::Null)
        .sdk_jar();
    for path in [
        "label",
        "glass",
        "tags",
        "seals",
        "seals.wax",
        "lid",
        "lid.colour",
    ] {
        assert_eq!(
            field(&never_updated, path)["default_from_api"],
            true,
            "{path}"
        );
    }
}

#[test]
fn a_read_that_may_be_null_says_that_the_object_is_gone() {
    let jar = object("label: {type: string}");
    let or_null = json!({"anyOf": [jar, {"type": "null"}]});
    for (reply, expected) in [
        (or_null.clone(), json!(true)),
        (json!({"properties": {"data": or_null}}), json!(true)),
        (jar, Value::Null),
    ] {
        let resource = Jars::with("label: {type: string}")
            .set(READ, reply.clone())
            .jar();
        assert_eq!(resource["null_when_gone"], expected, "{reply}");
    }
}

#[test]
fn the_documented_404_says_which_body_means_gone() {
    for (replies, expected) in [
        ("404: {content: {application/problem+json: {}}}", "json"),
        ("4XX: {content: {application/json: {}}}", "json"),
        ("default: {content: {application/json: {}}}", "json"),
        (
            "404: {content: {text/html: {}, application/json: {}}}",
            "any",
        ),
        (
            "{404: {description: None.}, default: {content: {application/json: {}}}}",
            "null",
        ),
        ("404: {content: {'*/*': {}}}", "null"),
        ("500: {content: {application/json: {}}}", "null"),
    ] {
        let mut all = yaml(replies);
        all["200"] = body(&object("{}"));
        let jar = Jars::with("{}")
            .set("/paths/~1jars~1{id}/get/responses", all)
            .jar();
        assert_eq!(jar["not_found_body"], yaml(expected), "{replies}");
    }

    let mut swagger = yaml(LIBRARY);
    for item in swagger["paths"].as_object_mut().unwrap().values_mut() {
        if let Some(read) = item.get_mut("get") {
            read["responses"]["404"] = json!({"schema": {"type": "object"}});
        }
    }
    let book = definition(&imported(&swagger.to_string()), "library/Book");
    assert_eq!(book["not_found_body"], "json");
}

#[test]
fn bounds_that_no_value_meets_are_left_to_the_api() {
    let jar = Jars::with("{label: {type: string, minLength: 5, maxLength: 2}, size: {type: integer, minimum: 3, maximum: 1}}").jar();
    assert_fields(&jar, "{label: {type: String}, size: {type: Integer}}");
}

#[test]
fn bounds_that_are_left_to_the_api_are_reported() {
    let jars = Jars::with(
        "tags: {type: array, minItems: 3, maxItems: 1, items: {type: number, minimum: 2.5, maximum: 1}}",
    );
    (imported(&jars.text()).run(&["import", "api"]))
        .prints("`tags` is not checked against its limits, as nothing is at least 3 and at most 1")
        .prints("at least 2.5 and at most 1");
}

#[test]
fn an_upsert_leaves_the_default_of_free_text_to_the_server() {
    let jars =
        Jars::with("{glass: {type: string, default: as-usual}, size: {type: integer, default: 2}}");
    let mut put = jars.0["paths"]["/jars"]["post"].clone();
    put["summary"] = "Create or update a jar".into();
    let read = jars.0["paths"]["/jars/{id}"]["get"].clone();
    let paths = json!({"/jars/{name}": {"get": read, "put": put, "delete": {}}});
    assert_fields(
        &jars.set("/paths", paths).jar(),
        "{glass: {type: String, server_default: as-usual}, size: {type: Integer, default_value: 2}}",
    );
}
