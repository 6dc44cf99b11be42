use super::*;

#[test]
fn plain_text_comes_out_as_the_parser_would_give_it() {
    let pieces = [
        "a",
        "Bc",
        "1",
        " ",
        "  ",
        "\n",
        ".",
        "-",
        "--",
        ")",
        "(",
        ":",
        "'",
        "\"",
        "/",
        "http://a.b",
        "www.a.b",
        "?",
        ";",
        "_",
        "*",
        "&",
        "\r",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut text =
        || String::from_iter((0..rng.usize(..8)).map(|_| pieces[rng.usize(..pieces.len())]));
    let plain = Vec::from_iter((0..50_000).map(|_| text()).filter(|text| is_plain(text)));
    assert!(
        plain
            .iter()
            .filter(|text| text.trim_end().contains('\n'))
            .count()
            > 20
    );
    for text in plain {
        assert_eq!(blocks(&text), rewritten(&text), "{text:?}");
    }
}

#[test]
fn keeps_harmless_markup_and_turns_the_rest_into_text() {
    for (source, expected) in [
        (
            "One\nline, `a<b` and **bold**.\n\nTwo.",
            "One line, `a<b` and **bold**.\n\nTwo.",
        ),
        (
            "Either:\n* a\n  * b\n* c\n\nEnd.",
            "Either:\n\n- a\n\n  - b\n- c\n\nEnd.",
        ),
        (
            "shops/*/items/* of snake_case",
            r"shops/\*/items/\* of snake_case",
        ),
        (
            "[web](https://a.test/x_(y)) [local](#gone)",
            "[web](https://a.test/x_%28y%29) local",
        ),
        (
            "# Title\n<script>x</script>",
            "Title\n\n\\<script>x\\</script>",
        ),
        ("Open:\n```json\n{}", "Open:\n\n```json\n{}\n```"),
        (r"\# not a heading", r"\# not a heading"),
        (
            "Sizes:\n\nName | Use\n-|-:\n`a\\|b` | one<br>two\n\nEnd.",
            "Sizes:\n\n| Name | Use |\n|---|--:|\n| `a\\|b` | one two |\n\nEnd.",
        ),
        (
            "<code>a_*</code>, <a href='https://a.test'>web</a>, <a href='/x'>local</a>, <id>",
            r"`a_*`, [web](https://a.test), local, \<id>",
        ),
        (
            "<p>Either:</p><ul><li>a</li><li><b>b</b></li></ul>",
            "Either:\n\n- a\n- **b**",
        ),
        ("One<br>two `<br>`", "One\n\ntwo `<br>`"),
        ("> [!NOTE]\n> Mind it.", "**Note:**\n\nMind it."),
    ] {
        assert_eq!(blocks(source), expected);
    }
}

#[test]
fn a_summary_is_whole_sentences_of_plain_text() {
    for (source, expected) in [
        (
            "# Pools\n\nA [pool](/p)\nof `ip`s.\n\nMore.",
            "A pool of ips.",
        ),
        ("A pool. It is one of:\n- a\n- b", "A pool."),
        ("| a |\n|-|\n| b |", ""),
    ] {
        assert_eq!(summary(source), expected);
    }
}

#[test]
fn rules_do_not_run_into_a_description() {
    for (description, expected) in [
        ("", "Rule."),
        ("Its size", "Its size. Rule."),
        ("Its size (in **GB.**)", "Its size (in **GB.**) Rule."),
        ("- a", "- a\n\nRule."),
    ] {
        assert_eq!(followed_by(description.to_owned(), "Rule."), expected);
    }
}

#[test]
fn no_text_reaches_beyond_its_list_item() {
    let pieces = [
        "\n",
        "\n\n",
        "\r",
        " ",
        "    ",
        "a",
        "#",
        "`",
        "```",
        "~~~",
        "<!--",
        "<b>",
        "- ",
        "1. ",
        "---",
        "===",
        "> ",
        "[",
        "](#x)",
        "](http://a)",
        "!",
        "**",
        "_",
        "\\",
        "&#10;",
        "[a]: b",
        "|",
        "a|b\n-|-\n",
        "<br>",
        "</b>",
        "<a href='x'>",
        "</a>",
        "> [!NOTE]\n",
    ];
    let mut seed = 1_u64;
    let mut piece = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        pieces[(seed >> 33) as usize % pieces.len()]
    };
    for _ in 0..20_000 {
        let source: String = (0..8).map(|_| piece()).collect();
        let page = format!("- `name`{}\n\n# End\n", item(&blocks(&source)));
        let mut depth = 0;
        let mut outermost = Vec::new();
        for event in Parser::new_ext(&page, DIALECT) {
            let allowed = match &event {
                Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => false,
                Event::Start(Tag::Heading { .. }) => depth == 0,
                Event::Start(Tag::Link { dest_url, .. }) => dest_url.starts_with("http"),
                _ => true,
            };
            assert!(allowed, "{source:?} gave {page:?}");
            match event {
                Event::Start(_) => depth += 1,
                Event::End(end) => {
                    depth -= 1;
                    outermost.extend((depth == 0).then_some(end));
                }
                _ => {}
            }
        }
        assert!(
            matches!(outermost[..], [TagEnd::List(_), TagEnd::Heading(_)]),
            "{source:?} gave {page:?}"
        );
    }
}
