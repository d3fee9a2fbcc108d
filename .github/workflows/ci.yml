name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu's chromium package is only a stub for a snap.
    container: python:3.11-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run

  # These have not been run yet: the project has been tested on Linux only.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install uv
      # The browser tests skip themselves, as there is no chromium on the path.
      - run: python -m uv run --locked pytest
