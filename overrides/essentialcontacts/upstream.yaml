# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Essential Contacts.
hooks:
  post_import/essential_contacts_contact: split_attribute("name", ["{{%parent}}/contacts/{{_}}"])

resources:
  Contact:
    samples: {parent: 'projects/{{project}}'}
