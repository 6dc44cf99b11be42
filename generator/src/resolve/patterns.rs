//! Regular expressions in definitions, which are in Go's dialect.

use regex::Regex;
use regex_syntax::ast::ErrorKind;
use regex_syntax::ast::parse::Parser;

use crate::model::pattern::translate;

/// `None` for one that is broken, or too large to compile in passing.
pub(super) fn compile(pattern: &str) -> Option<Regex> {
    Regex::new(&translate(pattern)).ok()
}

/// What is wrong with a pattern. Only what no dialect allows, or Go's does not, is found here.
pub(crate) fn fault(pattern: &str) -> Option<String> {
    let error = Parser::new().parse(&translate(pattern)).err()?;
    let is_certain = matches!(
        error.kind(),
        ErrorKind::GroupUnclosed
            | ErrorKind::GroupUnopened
            | ErrorKind::ClassUnclosed
            | ErrorKind::UnsupportedLookAround
            | ErrorKind::UnsupportedBackreference
    );
    is_certain.then(|| error.kind().to_string())
}
