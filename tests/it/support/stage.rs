//! The shipped Google products under real Terraform, against the mock API.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use tfsmith_testing::{Api, Method, Mock, Request};

use super::{Program, Terraform, checkout, scratch, shipped_provider};

const PRODUCTS: [&str; 2] = ["appengine", "cloudrun"];

static PROVIDER: LazyLock<PathBuf> = LazyLock::new(|| shipped_provider(&PRODUCTS));

/// A mock of the shipped Google products, and Terraform with a provider block that points at it.
pub struct Stage {
    pub mock: Mock,
    pub terraform: Terraform,
}

impl Stage {
    /// Terraform with our provider.
    pub fn ours() -> Self {
        Self::with(Program::TERRAFORM, Self::our_provider())
    }

    /// Terraform with the official provider.
    pub fn official() -> Self {
        let provider = Program::OFFICIAL_GOOGLE_PROVIDER.path();
        Self::with(Program::TERRAFORM, &provider)
    }

    pub fn with(program: Program, provider: &Path) -> Self {
        let apis = PRODUCTS.map(|own| Api::from_json(&Self::test_data(own, "api.json")).unwrap());
        let mock = Mock::start_all(apis).unwrap();
        let terraform = Terraform::with_program(program, "hashicorp/google", provider);
        terraform.write("provider.tf", &mock.provider_block());
        Self { mock, terraform }
    }

    /// The text of a file that a product's generated tests read.
    pub fn test_data(product: &str, file: &str) -> String {
        // The build is what writes it.
        LazyLock::force(&PROVIDER);
        let output = scratch().join(PRODUCTS.join("+"));
        fs::read_to_string(output.join(format!("products/{product}/tests/{file}"))).unwrap()
    }

    pub fn our_provider() -> &'static Path {
        &PROVIDER
    }

    /// Configures all of a product's examples together, and gives the number of their resources.
    pub fn configure_examples(&self, product: &str) -> usize {
        let folder = checkout().join(format!("overrides/{product}/examples"));
        let mut resources = 0;
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let text = fs::read_to_string(entry.path()).unwrap();
            resources += text
                .lines()
                .filter(|line| line.starts_with("resource "))
                .count();
            self.terraform
                .write(entry.file_name().to_str().unwrap(), &text);
        }
        assert_ne!(resources, 0, "{product} has no examples");
        resources
    }

    /// The requests so far that have this method, oldest first.
    pub fn sent(&self, method: Method) -> Vec<Request> {
        let mut requests = self.mock.requests();
        requests.retain(|request| request.method == method);
        requests
    }

    /// Drops a resource from state, and imports it by this id.
    #[track_caller]
    pub fn import_again(&self, address: &str, id: &str) {
        self.terraform.run(&["state", "rm", address]).succeeds();
        self.terraform.run(&["import", address, id]).succeeds();
    }
}
