//! The data source that reads what a resource reads.

use super::product::terraform_name;
use super::resource::Resolver;
use crate::definition as def;
use crate::ir::{self, Field};

impl Resolver<'_> {
    /// Takes the fields that only the data source has out of the resource's.
    pub fn take_data_source_fields(&mut self, fields: &mut Vec<Field>) -> Vec<Field> {
        let Some(def::DataSource::On(options)) = &self.definition.data_source else {
            return Vec::new();
        };
        let mut taken = Vec::new();
        for written in &options.only {
            let name = self.attribute_named(written, fields);
            match fields.iter().position(|field| field.name == name) {
                Some(index) => taken.push(fields.remove(index)),
                None if ir::attribute_at(fields, &name).is_some() => {
                    let message = format!("`{written}` is not a top-level field");
                    self.diagnostics.error(written.span, message);
                }
                None => {}
            }
        }
        taken
    }

    pub fn data_source(
        &mut self,
        type_name: &str,
        lifecycle: &ir::Lifecycle,
        fields: &[Field],
        own_fields: Vec<Field>,
    ) -> Option<ir::DataSource> {
        let definition = self.definition;
        let experimental = definition
            .datasource_experimental
            .as_ref()
            .is_some_and(|source| source.generate.is_true());
        let options = match &definition.data_source {
            Some(def::DataSource::On(options)) => options,
            None if experimental => &def::DataSourceOptions::default(),
            _ => return None,
        };
        let mut in_id: Vec<_> = lifecycle
            .id
            .names()
            .filter_map(|path| path.split('.').next())
            .collect();
        in_id.dedup();
        in_id.retain(|name| ir::attribute_at(fields, name).is_some());
        let (optional, required) = in_id
            .into_iter()
            .partition(|name| self.is_provider_default(name));
        let mut paths = |given: Option<&def::Texts>, derived: Vec<&str>| match given {
            None => derived.into_iter().map(str::to_owned).collect(),
            Some(names) => names
                .iter()
                .map(|name| self.attribute_named(name, fields))
                .collect(),
        };
        Some(ir::DataSource {
            required: paths(options.required.as_ref(), required),
            optional: paths(options.optional.as_ref(), optional),
            omitted: paths(Some(&options.omit), Vec::new()),
            own_fields,
            allow_missing: options.allow_missing.is_true(),
            reveals_secrets: self.definition.data_source.is_none(),
            type_name: match &options.name {
                Some(name) => terraform_name(name, self.diagnostics),
                None => type_name.to_owned(),
            },
        })
    }
}
