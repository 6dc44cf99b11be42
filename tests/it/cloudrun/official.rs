//! The official provider checks the mock from outside, and shares its state with ours.

use super::{WEB, service};
use crate::support::{Program, Stage};

#[test]
fn the_official_provider_applies_and_destroys_every_example_on_the_mock() {
    super::apply_and_destroy_examples(&Stage::official());
}

#[test]
fn a_service_passes_to_our_provider_and_back_with_no_change() {
    let stage = Stage::official();
    let terraform = &stage.terraform;
    let labels = "metadata { labels = { tier = \"gold\" } }";
    terraform.configure(&service("web:1", labels));
    terraform.apply().succeeds();

    terraform.use_provider(Stage::our_provider());
    terraform.plan().succeeds();
    terraform.configure(&service("web:2", labels));
    terraform.apply().succeeds();

    terraform.use_provider(&Program::OFFICIAL_GOOGLE_PROVIDER.path());
    terraform.plan().succeeds();
    assert_eq!(terraform.state(WEB)["metadata"][0]["generation"], 2);
}
