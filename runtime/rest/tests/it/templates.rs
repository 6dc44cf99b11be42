//! Values stay in their place in a URL, and ids survive an import, whatever they hold.

use fastrand::Rng;
use percent_encoding::percent_decode_str;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::{Escaping, Hooks, RestResource, escape_component, match_form, unescape};
use url::Url;

use crate::harness::*;

const CASES: usize = 500;

const PIECES: &[&str] = &[
    "a",
    "Z9",
    "-",
    ".",
    "..",
    "/",
    "\\",
    "?",
    "#",
    "&",
    "=",
    "%",
    "%2e",
    "%2F",
    "+",
    " ",
    "\t",
    "\r\n",
    "\0",
    ":",
    "@",
    ";",
    "é",
    "語",
    "{",
    "}",
    "{{",
    "}}",
    "{{%",
    "{{room}}",
    "{{%name}}",
    "(",
    "[",
    "*",
    "$",
    "^",
];

fn text(rng: &mut Rng) -> String {
    (0..rng.usize(1..6))
        .map(|_| PIECES[rng.usize(..PIECES.len())])
        .collect()
}

/// Gives the URL that a template makes of a name. Nothing is sent.
fn url_maker(escaping: Escaping) -> impl FnMut(&str, &str) -> Result<String, String> {
    let hooks = Hooks {
        custom_import: &[|context| {
            let (template, name): (String, String) = serde_json::from_str(context.id())?;
            context.set("name", name)?;
            context.set_id(context.url(&template)?);
            Ok(())
        }],
        ..Hooks::DEFAULT
    };
    let conventions = Conventions { escaping, ..USUAL };
    let mut terraform = Terraform::with(
        conventions,
        RestResource { hooks, ..BOOK },
        &[],
        &Books::server(),
    );
    move |template, name| {
        terraform.import(&json!([template, name]).to_string())?;
        Ok(terraform.state("id").text("").to_owned())
    }
}

#[test]
fn each_escaping_fills_a_url_in_its_way() {
    let (mut segment, mut path) = (url_maker(Escaping::Segment), url_maker(Escaping::Path));
    let end = |url: Result<String, String>| url.unwrap().splitn(4, '/').last().unwrap().to_owned();
    assert_eq!(end(segment("/b/{{name}}", "a/b?c#d")), "b/a%2Fb%3Fc%23d");
    assert_eq!(end(path("b/{{name}}", "a/b%20?c#d")), "b/a/b%20%3Fc%23d");
    assert_eq!(end(path("b/{{%name}}", "a/b:c@d")), "b/a%2Fb:c@d");
    assert_eq!(
        end(path("{{name}}/{{title}}", "rooms/{{room}}")),
        "rooms/hall/"
    );
    assert_fails(segment("b/{{name}}", ""), "name is empty");
    assert_fails(segment("b/{{name}}", ".."), "another object");
    assert_fails(path("b/{{name}}", "a/%2E./b"), "another object");
    assert_eq!(
        path("https://{{name}}-api.test/", "west1").unwrap(),
        "https://west1-api.test/"
    );
    assert_fails(
        path("https://{{name}}-api.test/", "other.test/"),
        "part of a host name",
    );
}

#[test]
fn any_value_is_one_segment_and_one_parameter_or_is_refused() {
    let (mut rng, mut make) = (Rng::with_seed(1), url_maker(Escaping::Segment));
    for _ in 0..CASES {
        let name = text(&mut rng);
        let Ok(url) = make("b/{{name}}/end?id={{name}}", &name) else {
            assert!(matches!(name.as_str(), "." | ".."), "{name:?} is refused");
            continue;
        };
        let url = Url::parse(&url).unwrap();
        let segments = url
            .path_segments()
            .unwrap()
            .map(|segment| percent_decode_str(segment).decode_utf8_lossy());
        assert_eq!(segments.collect::<Vec<_>>(), ["b", &name, "end"]);
        assert_eq!(
            url.query_pairs().collect::<Vec<_>>(),
            [("id".into(), name.as_str().into())]
        );
    }
}

#[test]
fn no_value_leaves_its_path_or_adds_a_parameter() {
    let (mut rng, mut make) = (Rng::with_seed(2), url_maker(Escaping::Path));
    for _ in 0..CASES {
        let name = text(&mut rng);
        match make("b/{{name}}/end?id={{name}}", &name) {
            Err(error) => assert!(error.contains("another object"), "{name:?}: {error}"),
            Ok(url) => {
                let url = Url::parse(&url).unwrap();
                assert!(
                    url.path().starts_with("/b/") && url.path().ends_with("/end"),
                    "{name:?}: {url}"
                );
                assert_eq!(
                    (url.query_pairs().count(), url.fragment()),
                    (1, None),
                    "{name:?}"
                );
            }
        }
    }
}

#[test]
fn any_text_is_a_template_and_a_form() {
    let (mut rng, mut make) = (Rng::with_seed(3), url_maker(Escaping::Path));
    for _ in 0..CASES {
        let template = text(&mut rng);
        let url = make(&template, "dune").unwrap();
        let filled = url.splitn(4, '/').last().unwrap();
        assert!(
            match_form(&template, filled).is_some() || filled != template,
            "{template:?}"
        );
        if !template.contains("}}") {
            assert_eq!(filled, template);
        }
    }
}

#[test]
fn an_import_id_gives_back_its_parts() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..CASES {
        let (room, name) = (text(&mut rng).replace('/', "_"), text(&mut rng));
        let id = format!("r.s/{room}/b/{name}");
        let parts = Some(vec![("room", room.as_str()), ("name", name.as_str())]);
        assert_eq!(match_form("r.s/{{room}}/b/{{%name}}", &id), parts, "{id:?}");
        assert_eq!(
            match_form("r.s/{{room}}/b/{{name}}", &id),
            parts.filter(|_| !name.contains('/')),
            "{id:?}"
        );
    }
    assert_eq!(match_form("r.s/{{room}}", "rxs/hall"), None);
}

#[test]
fn a_component_has_nothing_reserved_in_it() {
    let (text, escaped) = ("a/b c+d:é~", "a%2Fb%20c%2Bd%3A%C3%A9~");
    assert_eq!(escape_component(text), escaped);
    assert_eq!(unescape(escaped), text);
}
