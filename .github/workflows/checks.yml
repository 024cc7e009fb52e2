name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: mamba-org/setup-micromamba@v3
      - run: sudo apt-get update && sudo apt-get install -y tmux
      - run: .ci/run
        env:
          BASE_COMMIT: ${{ github.event.pull_request.base.sha || github.event.before }}
      - name: Annotate the lint diagnostics
        if: failure()
        run: npm run lint:tools -- --format github

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: npm ci
      - run: npm test
      - run: npm run demo
