//! Amounts such as `500m`, `1.5Gi` and `1e3`.

const BINARY: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
/// Each a thousand times the one before, from 10 to the power of -9.
const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];

/// Digits with no zero at their end, times a power of ten. So equal amounts are equal values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quantity {
    digits: i128,
    exponent: i64,
}

impl Quantity {
    pub fn parse(text: &str) -> Option<Self> {
        let end = text.find(|c: char| c.is_ascii_alphabetic());
        let (number, suffix) = text.split_at(end.unwrap_or(text.len()));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if fraction.starts_with(['+', '-']) {
            return None;
        }
        let mut digits: i128 = format!("{whole}{fraction}").parse().ok()?;
        let mut exponent = -i64::try_from(fraction.len()).ok()?;
        let step = |suffixes: &[&str]| {
            (0_u8..)
                .zip(suffixes)
                .find(|(_, own)| **own == suffix)
                .map(|(step, _)| step)
        };
        if let Some(step) = step(&BINARY) {
            digits = digits.checked_mul(1 << (10 * (step + 1)))?;
        } else if let Some(step) = step(&DECIMAL) {
            exponent += 3 * i64::from(step) - 9;
        } else {
            exponent += i64::from(suffix.strip_prefix(['e', 'E'])?.parse::<i32>().ok()?);
        }
        while digits != 0 && digits % 10 == 0 {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        Some(Self {
            digits,
            exponent: if digits == 0 { 0 } else { exponent },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Quantity;

    #[test]
    fn spellings_of_one_amount_are_equal() {
        let groups = [
            &["0.5", "500m", ".5", "+5e-1", "500000u"][..],
            &["1.5Gi", "1536Mi", "1610612736"],
            &["1k", "1e3", "1E3", "1000."],
            &["1Ki"],
            &["1E", "1e18"],
            &["0", "0Mi", "-0.0m"],
            &["-1"],
        ];
        for (index, group) in groups.iter().enumerate() {
            for (other, text) in groups
                .iter()
                .enumerate()
                .flat_map(|(at, own)| own.iter().map(move |text| (at, text)))
            {
                let [one, two] = [group[0], text].map(|own| Quantity::parse(own).unwrap());
                assert_eq!(one == two, index == other, "{} and {text}", group[0]);
            }
        }
    }

    #[test]
    fn other_text_is_no_quantity() {
        for text in [
            "", "Gi", "1GB", "1 Gi", "1K", "1.2.3", ".-5", "1e", "1e1.5", "ü",
        ] {
            assert_eq!(Quantity::parse(text), None, "{text}");
        }
    }
}
