# The outside programs that the tests run. `cargo test` installs each on first need with micromamba.
# To install all at once and use those: micromamba create -f environment.yml, then activate `tfsmith`.
name: tfsmith
channels:
  - conda-forge
dependencies:
  - actionlint=1.7.12
  - binutils=2
  - curl=8
  - etcd=3.4.16
  - gitea=1.25.5
  - gnupg=2
  - kubernetes-server=1.34.3
  - openssl=3
  - opentofu=1.11.5
  - pip=26
  # For the test of a release, which compiles the standard library for musl from this source.
  - rust=1.95.0
  - rust-src=1.95.0
  - shellcheck=0.11.0
  - terraform=1.15.5
  - terraform-provider-google=7.33.0
  - terraform-provider-kubernetes=3.1.0
  - vault=2.0.1
  - zip=3.0
  # As in a new project's package.sh and release workflow.
  - pip:
      - cargo-zigbuild==0.24.1
      - ziglang==0.17.1
