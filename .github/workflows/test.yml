name: Test

on:
  pull_request:
  # Pages and releases wait for these jobs.
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  systems:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - run: cargo +stable test --locked

  # The linters, Jupyter, the wheel and the browsers, on the oldest Rust that we name.
  everything:
    runs-on: ubuntu-latest
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: apt-get update -qq && apt-get install -qq --yes python3-venv
      - run: rustup component add clippy rustfmt
      - run: .ci/run
