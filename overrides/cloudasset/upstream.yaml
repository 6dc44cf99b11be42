# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Cloud Asset Inventory.
hooks:
  custom_import/cloud_asset_feed: import_by(["{{%name}}"])
  encoders/cloud_asset_feed: move_json("", "feed")
  pre_create/cloud_asset_feed: bill_feed
  # The billing project is set on the one request, so there is nothing to put back.
  post_create/cloud_asset_feed: []

resources:
  FolderFeed:
    mock: {wrapped_in: [feed]}
    hooks:
      encoders/cloud_asset_feed: [note_folder_id, 'move_json("", "feed")']
  OrganizationFeed:
    mock: {wrapped_in: [feed]}
  ProjectFeed:
    mock: {wrapped_in: [feed]}
