name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  audit:
    uses: ./.github/workflows/audit.yml

  programs:
    strategy:
      matrix:
        include:
          - { system: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: macos-15-intel, target: x86_64-apple-darwin }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.system }}
    env:
      # A clean Windows has no Visual C++ runtime, so the program carries its own.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      # On Linux it builds against an old C library, so the program runs on old systems too.
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: stable
          target: ${{ matrix.target }}
          manylinux: "2014"
          args: --profile dist --out wheels
      - run: PYTHON=python .ci/wheel wheels/*.whl
      - name: Pack the wheel's program by itself
        env:
          TARGET: ${{ matrix.target }}
        run: |
          name="miyama-${GITHUB_REF_NAME#v}-$TARGET"
          python -m zipfile --extract wheels/*.whl unpacked
          mkdir files "$name"
          # The folder is named for the version in Cargo.toml, so a tag that differs fails here.
          cp "unpacked/miyama-${GITHUB_REF_NAME#v}.data"/scripts/* LICENSE-* README*.md "$name"
          chmod +x "$name"/miyama*
          if [ "$RUNNER_OS" = Windows ]; then
            # The runner has the Visual C++ runtime, so the program would start here even if it needed that.
            if grep --quiet --ignore-case 'vcruntime140\.dll' "$name/miyama.exe"; then
              echo "miyama.exe needs the Visual C++ runtime, which a clean Windows lacks" >&2
              exit 1
            fi
            python -m zipfile --create "files/$name.zip" "$name"
          else
            tar --create --gzip --file "files/$name.tar.gz" "$name"
          fi
          cp wheels/*.whl files
      - uses: actions/upload-artifact@v7
        with:
          name: files-${{ matrix.target }}
          path: files

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup update stable --no-self-update
      - run: web/build
      - uses: actions/upload-artifact@v7
        with:
          name: files-site
          path: |
            web/miyama.html
            web/miyama-site.zip

  draft:
    needs: [test, audit, programs, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: files-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
