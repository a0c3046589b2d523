# The checks of .ci/run, with kind on Docker and the official node image.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: make ${{ matrix.target }}
    runs-on: ubuntu-24.04 # it comes with Docker and Chromium
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        target: [lint, test, test-cluster, test-answers, test-kind]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends node-configurable-http-proxy zsh fish
      - name: Allow seven nodes
        if: matrix.target == 'test-kind'
        run: |
          sudo sysctl fs.inotify.max_user_instances=512 fs.inotify.max_user_watches=524288
          echo KIND_EXPERIMENTAL_PROVIDER=docker >> "$GITHUB_ENV"
      - name: make test-cluster, as root, which the hub's test needs to make accounts
        if: matrix.target == 'test-cluster'
        run: |
          sudo env "PATH=$PATH" CI=true make test-cluster
      - if: matrix.target != 'test-cluster'
        run: make ${{ matrix.target }}
