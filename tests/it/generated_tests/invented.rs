//! Products with no override and no example.

use super::passed;
use crate::support::Project;

const HARBOUR: &str = "\
name: Harbour
versions: [{name: ga, base_url: 'https://{{location}}-harbour.example/v1/'}]
";

/// An id that the client chooses, operations, a mask, groups and validators.
const BERTH: &str = r"
name: Berth
base_url: projects/{{project}}/locations/{{location}}/berths
create_url: projects/{{project}}/locations/{{location}}/berths?berthId={{berth_id}}
self_link: projects/{{project}}/locations/{{location}}/berths/{{berth_id}}
import_format: ['projects/{{project}}/locations/{{location}}/berths/{{berth_id}}']
update_verb: PATCH
update_mask: true
async: {operation: {base_url: '{{op_id}}'}, result: {resource_inside_response: true}}
data_source: true
bypass_clientside_update_check: true
identity_schema_version: 2
identity_upgraders: true
parameters:
  - {name: location, required: true, immutable: true, url_param_only: true}
  - {name: berthId, required: true, immutable: true, url_param_only: true, validation: {regex: '^b\d{4}$'}}
properties:
  - {name: name, output: true}
  - {name: id, output: true}
  - {name: labels, type: KeyValueLabels}
  - {name: tonnage, type: Integer, format: int64}
  - {name: depth, type: Double, validation: {min: 10, max: 20}}
  - {name: quay, type: Enum, enum_values: [STONE, WOOD], immutable: true}
  - {name: lit, type: Boolean}
  - {name: keeper, default_from_api: true, server_default: true}
  - {name: gateCode, ignore_read: true, sensitive: true}
  - {name: flag, update_url: 'projects/{{project}}/locations/{{location}}/berths/{{berth_id}}:hoist', update_verb: POST}
  - name: crane
    type: NestedObject
    exactly_one_of: [crane, ramp]
    properties:
      - {name: hooks, type: Array, is_set: true, min_size: 2, item_type: {type: String}}
      - {name: serviced, type: Time, output: true}
  - name: ramp
    type: NestedObject
    exactly_one_of: [crane, ramp]
    properties: [{name: lanes, type: Integer, required: true}]
  - name: bollards
    type: Array
    schema_config_mode_attr: true
    default_from_api: true
    item_type: {properties: [{name: load, type: Integer, required: true}, {name: paint, properties: [{name: tone}]}]}
  - name: tariffs
    type: Map
    key_name: cargo
    value_type: {type: NestedObject, properties: [{name: cents, type: Integer}]}
";

/// A name that the server assigns.
const PILOT: &str = "
name: Pilot
base_url: projects/{{project}}/locations/{{location}}/pilots
self_link: '{{name}}'
import_format: ['{{location}}/{{%name}}']
id_format: '{{location}}/{{name}}'
parameters: [{name: location, required: true, immutable: true, url_param_only: true}]
properties:
  - {name: name, output: true}
  - {name: licence, required: true}
";

/// An item of a list in a parent, which each write sends whole.
const BUOY: &str = "
name: Buoy
base_url: locations/{{location}}/channels/{{channel}}
self_link: locations/{{location}}/channels/{{channel}}
id_format: '{{location}}/{{channel}}/{{name}}'
import_format: ['{{location}}/{{channel}}/{{name}}']
create_verb: PATCH
update_verb: PATCH
delete_verb: PATCH
identity: [name]
nested_query: {keys: [buoys], modify_by_patch: true}
parameters:
  - {name: location, required: true, immutable: true, url_param_only: true}
  - {name: channel, required: true, immutable: true, url_param_only: true}
properties:
  - {name: name, required: true, immutable: true}
  - {name: colour}
";

const TIDE: &str = "
name: Tide
base_url: locations/{{location}}/tides
mock: {untestable: It follows the moon.}
parameters: [{name: location, required: true, immutable: true, url_param_only: true}]
properties: [{name: name, required: true, immutable: true}]
";

#[test]
fn pass_on_the_google_platform() {
    let project = Project::with(&[
        ("specs/harbour/product.yaml", HARBOUR),
        ("specs/harbour/Berth.yaml", BERTH),
        (
            "overrides/harbour/upstream.yaml",
            r#"hooks: {upgrade_berth_identity_v1: 'move_state("berth_id", "number", "b")'}"#,
        ),
        ("specs/harbour/Pilot.yaml", PILOT),
        ("specs/harbour/Buoy.yaml", BUOY),
        ("specs/harbour/Tide.yaml", TIDE),
    ]);
    let run = project.run(&["test", "--specs", "specs", "--out", "out"]);
    passed(run.succeeds(), &["berth", "pilot", "buoy"]);
    run.prints("test tide::schema ... ok")
        .prints("test tide::lifecycle ... ignored, It follows the moon.");
}

const LIBRARY: &str = "\
name: Library
provider: {name: library}
authentication: {type: oauth2, token_url: 'https://library.example/token'}
versions: [{name: ga, base_url: 'https://library.example/api'}]
";

/// An integer id that the server assigns, wrapped bodies and merge patches.
const BOOK: &str = "
name: Book
base_url: books
self_link: books/{{book_id}}
import_format: ['books/{{book_id}}']
update_verb: PATCH
update_content_type: application/merge-patch+json
request_wrapper: book
response_wrapper: data
properties:
  - {name: bookId, api_name: id, type: Integer, output: true}
  - {name: title, required: true}
  - {name: lendable, type: Boolean}
  - {name: notes, type: Json}
";

/// Found only in a paged list.
const CARD: &str = "
name: Card
base_url: readers/{{reader}}/cards
self_link: readers/{{reader}}/cards/{{number}}
import_format: ['readers/{{reader}}/cards/{{number}}']
identity: [number]
list: {items: cards, paging: {type: page, parameter: page}}
parameters: [{name: reader, required: true, immutable: true, url_param_only: true}]
properties:
  - {name: number, type: Integer, output: true}
  - {name: holder, required: true}
";

#[test]
fn pass_on_the_plain_platform() {
    let project = Project::with(&[
        ("specs/library/product.yaml", LIBRARY),
        ("specs/library/Book.yaml", BOOK),
        ("specs/library/Card.yaml", CARD),
    ]);
    let run = project.run(&["test", "--specs", "specs", "--out", "out"]);
    passed(run.succeeds(), &["book", "card"]);
}
