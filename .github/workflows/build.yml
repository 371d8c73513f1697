# Tests every push. A tag also builds all that a release has, as artifacts; nothing is published.
name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  # Warnings are errors, and each new Rust brings new ones.
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  everything:
    runs-on: ubuntu-24.04
    steps:
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # The checks against the release read it from git.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: .ci/run

  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04-arm, macos-15, windows-2025]
        python: ["3.10", "3.14t"]
    runs-on: ${{ matrix.os }}
    steps:
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Python and the command
        run: |
          python -m pip install ".[rl]" pytest
          python -m pytest @tests/platforms/portable.txt
      - name: C and C++, installed by CMake
        if: matrix.python == '3.10'
        run: |
          cmake -S . -B build/library
          cmake --build build/library --config Release
          cmake --install build/library --config Release --prefix "$GITHUB_WORKSPACE/build/prefix"
          cmake -S tests/platforms -B build/tests -DCMAKE_PREFIX_PATH="$GITHUB_WORKSPACE/build/prefix"
          cmake --build build/tests --config Release
          ctest --test-dir build/tests --build-config Release --output-on-failure --no-tests=error

  source:
    if: github.ref_type == 'tag'
    needs: [everything, portable]
    runs-on: ubuntu-24.04
    steps:
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: make dist-source
      - uses: actions/upload-artifact@v6
        with:
          name: source
          path: dist

  binaries:
    if: github.ref_type == 'tag'
    needs: [everything, portable]
    strategy:
      matrix:
        target:
          - x86_64-unknown-linux-gnu
          - aarch64-unknown-linux-gnu
          - x86_64-unknown-linux-musl
          - aarch64-unknown-linux-musl
          - x86_64-apple-darwin
          - aarch64-apple-darwin
          - x86_64-pc-windows-gnu
    runs-on: ubuntu-24.04
    steps:
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - uses: actions/checkout@v6
      - if: contains(matrix.target, 'windows')
        run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64-posix
      - run: |
          make dist-wheel dist-c TARGET=${{ matrix.target }}
          make dist-wheel TARGET=${{ matrix.target }} WHEEL_PYTHON=python3.14t
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  msvc:
    if: github.ref_type == 'tag'
    needs: [everything, portable]
    runs-on: windows-2025
    steps:
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - uses: actions/checkout@v6
      - run: |
          name="shutthebox-c-${GITHUB_REF_NAME#v}-x86_64-pc-windows-msvc"
          cmake -S . -B build
          cmake --build build --config Release
          cmake --install build --config Release --prefix "$name"
          cp LICENSE "$name"
          mkdir dist
          tar -czf "dist/$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v6
        with:
          name: x86_64-pc-windows-msvc
          path: dist
