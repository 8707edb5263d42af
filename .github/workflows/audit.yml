name: Audit

on:
  pull_request:
  # A fault may be found in a dependency that has not changed.
  schedule:
    - cron: "17 3 * * 1"
  # A release waits for this job.
  workflow_call:

permissions:
  contents: read

jobs:
  dependencies:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-deny@0.19
      - run: rustup update stable --no-self-update
      - run: .ci/audit
