# Long and repeated runs, and every lab on kind.
name: Soak

on:
  schedule:
    - cron: "0 2 * * 0"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  soak:
    runs-on: ubuntu-24.04
    timeout-minutes: 360
    env:
      KIND_EXPERIMENTAL_PROVIDER: docker
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Allow seven nodes
        run: sudo sysctl fs.inotify.max_user_instances=512 fs.inotify.max_user_watches=524288
      - run: make soak
