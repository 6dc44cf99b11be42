//! A resource's example configurations.

use indexmap::IndexMap;

use super::declare::record;
use super::values::{Flag, Text, Texts};
use super::words::Version;
use crate::diagnostic::Spanned;

record! {
    Example("example", unknown: Warning, required: name) {
        /// Names the file `examples/<name>.tf` beside the product's override.
        name: Spanned<String>,
        /// The label of the resource that the example is about.
        primary_resource_id: Text,
        /// The most stable API version in which the example works.
        min_version: Option<Spanned<Version>>,
        /// Leave it out of the documentation page.
        exclude_docs: Flag,
        /// Generate no test from it.
        exclude_test: Flag,
        /// Its test does not import.
        exclude_import_test: Flag,
        /// Attributes that an import cannot bring back.
        ignore_read_extra: Texts,
        /// In the era `v7.43`: Magic Modules' template, if not `templates/terraform/examples/<name>.tf.tmpl`.
        config_path: Text,
        /// That template's variables.
        vars: IndexMap<String, String>,
        /// Its variables that name something of the reader's own.
        test_env_vars: IndexMap<String, String>,
    }
    no_effect {
        bootstrap_iam external_providers oics_vars_overrides primary_resource_name
        primary_resource_type region_override skip_func skip_test skip_vcr
        test_vars_overrides tgc_skip_test
    }
}

record! {
    Sample("sample", unknown: Warning) {
        /// The label of the resource that the sample is about.
        primary_resource_id: Text,
        /// The most stable API version in which the sample works.
        min_version: Option<Spanned<Version>>,
        /// Leave its first step out of the documentation page.
        exclude_basic_doc: Flag,
        /// Configurations that follow one another. The first goes on the documentation page.
        steps: Vec<Step>,
    }
    no_effect {
        bootstrap_iam exclude_test external_providers name primary_resource_type region_override
        skip_func skip_test skip_vcr tgc_skip_test
    }
}

record! {
    Step("step", unknown: Warning, required: name) {
        /// Names the template `templates/terraform/samples/services/<product>/<name>.tf.tmpl`.
        name: Spanned<String>,
        /// Another template, below `templates/`.
        config_path: Text,
        /// The most stable API version in which the step works.
        min_version: Option<Spanned<Version>>,
        /// Put it on the documentation page, whichever step it is.
        include_step_doc: Flag,
        /// The template's variables that name objects.
        resource_id_vars: IndexMap<String, String>,
        /// Its other variables.
        vars: IndexMap<String, String>,
        /// Its variables that name something of the reader's own. `ORG_ID` shows as `my-org-id`.
        test_env_vars: IndexMap<String, String>,
    }
    no_effect { exclude_import_test ignore_read_extra oics_vars_overrides test_vars_overrides }
}
