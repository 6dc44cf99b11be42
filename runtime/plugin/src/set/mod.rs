//! The order of a set's members, and what a [`SetKey`](crate::SetKey) needs to reproduce it.
//!
//! The SDK gives each member a code, usually the CRC-32 of a text, and sorts the codes as decimal
//! text. APIs receive that order, and some depend on it. Here a code only orders: members whose
//! codes collide stay apart.

pub(crate) mod text;

use self::text::Sets;
use crate::Value;

/// Frames a code at the start of a key.
const CODE_MARK: char = '\0';

/// The code of the member that has this key.
pub fn code(key: &str) -> i64 {
    let stated = key
        .strip_prefix(CODE_MARK)
        .and_then(|rest| rest.split_once(CODE_MARK)?.0.parse().ok());
    stated.unwrap_or_else(|| crc32fast::hash(key.as_bytes()).into())
}

/// A key that is ordered by `code` and not by its own CRC-32, for a hash such as a sum of codes.
/// Members are the same if both arguments are.
pub fn key_with_code(code: i64, identity: &str) -> String {
    format!("{CODE_MARK}{code}{CODE_MARK}{identity}")
}

/// The text that the SDK hashes for a block by default, for a key that first rewrites its member.
///
/// `block` is a member as a key function gets it. A value cannot tell a set from a list, so `sets`
/// names the attributes, at any depth, that are sets.
#[track_caller]
pub fn block_text(block: &Value, sets: &[&str]) -> String {
    text::of_block(block, Sets::Named(sets))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_its_checksum_unless_it_states_a_code() {
        assert_eq!(code("123456789"), 0xCBF4_3926);
        assert_eq!(code(&key_with_code(-12, "a\0b")), -12);
    }
}
