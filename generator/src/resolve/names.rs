//! The rules that turn a definition's names into Terraform's and Rust's.

/// Terraform's spelling of a name. Unlike the usual snake case, it never breaks before a digit,
/// and it breaks a run of capitals before the last one: `IPv4Range` gives `i_pv4_range`.
pub(crate) fn snake_case(name: &str) -> String {
    let bytes = name.as_bytes();
    let mut snake = String::with_capacity(name.len() + 4);
    for (index, letter) in name.char_indices() {
        if index > 0 && letter.is_ascii_uppercase() {
            let before = bytes[index - 1];
            let starts_word = bytes.get(index + 1).is_some_and(u8::is_ascii_lowercase);
            if before.is_ascii_lowercase()
                || before.is_ascii_digit()
                || (before.is_ascii_uppercase() && starts_word)
            {
                snake.push('_');
            }
        }
        snake.push(if matches!(letter, '-' | '.') {
            '_'
        } else {
            letter.to_ascii_lowercase()
        });
    }
    snake
}

/// The field name that a step of a constraint path stands for: `max_size` gives `maxSize`.
pub(super) fn camel_case(step: &str) -> String {
    let mut words = step.split('_');
    let recased = |word: &str, recase: fn(&char) -> char| -> String {
        let mut letters = word.chars();
        letters.next().iter().map(recase).chain(letters).collect()
    };
    let first = recased(words.next().unwrap_or_default(), char::to_ascii_lowercase);
    words.fold(first, |camel, word| {
        camel + &recased(word, char::to_ascii_uppercase)
    })
}

/// Whether Terraform accepts a name for an attribute or a type.
pub(super) fn is_terraform_name(name: &str) -> bool {
    let is_allowed =
        |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_';
    !name.is_empty() && name.chars().all(is_allowed)
}

/// Whether Rust accepts a name for an item.
pub(super) fn is_rust_name(name: &str) -> bool {
    // `gen` is reserved from the 2024 edition on, which syn does not know.
    name.chars()
        .all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && name != "gen"
        && syn::parse_str::<syn::Ident>(name).is_ok()
}

/// A module's name for a Terraform name, which may be a keyword or start with a digit.
pub(super) fn module_name(snake: &str) -> String {
    if is_rust_name(snake) && snake != "resources" {
        snake.to_owned()
    } else {
        format!("the_{snake}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn snake_case_treats_capitals_and_digits_as_terraform_does() {
        let cases = [
            ("IPAddress", "ip_address"),
            ("WidgetV2", "widget_v2"),
            ("natIPs", "nat_i_ps"),
            ("sha256Sum", "sha256_sum"),
            ("a-b.c", "a_b_c"),
            ("already_snake", "already_snake"),
        ];
        for (name, expected) in cases {
            assert_eq!(snake_case(name), expected);
        }
    }

    #[test]
    fn camel_case_lowers_only_the_first_letter() {
        assert_eq!(camel_case("max_size"), "maxSize");
        assert_eq!(camel_case("MaxSize"), "maxSize");
        assert_eq!(camel_case("ipv_4"), "ipv4");
    }

    #[test]
    fn modules_avoid_keywords_and_leading_digits() {
        assert_eq!(
            ["type", "gen", "3d", "disk"].map(module_name),
            ["the_type", "the_gen", "the_3d", "disk"]
        );
    }
}
