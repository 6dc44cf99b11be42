//! Bytes as the API writes them in JSON.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, PAD};
use tfsmith_plugin::{Result, anyhow};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    PAD.with_decode_allow_trailing_bits(true),
);

/// Bytes in base64.
pub fn encode(bytes: impl AsRef<[u8]>) -> String {
    BASE64.encode(bytes)
}

/// The bytes in base64 text, which may be broken into lines. The error shows none of the text.
pub fn decode(text: &str) -> Result<Vec<u8>> {
    BASE64
        .decode(text.replace(['\r', '\n'], ""))
        .map_err(|_| anyhow!("it is not base64"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_what_the_api_server_takes() {
        assert_eq!(decode("AAEC\r\nAw==\n").unwrap(), [0, 1, 2, 3]);
        assert_eq!(decode("AB==").unwrap(), [0]);
        assert_eq!(decode("AA").unwrap_err().to_string(), "it is not base64");
    }
}
