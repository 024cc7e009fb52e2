name: Registry drift

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  drift:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    env:
      # A step's condition cannot read secrets, and only the last step should hold the token.
      HAS_TOKEN: ${{ secrets.PATRICIA_MCP_TOKEN != '' }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: npm ci --ignore-scripts
      - if: env.HAS_TOKEN != 'true'
        run: echo "::notice::The PATRICIA_MCP_TOKEN secret is not set, so the registry was not checked."
      - if: env.HAS_TOKEN == 'true'
        run: npm run registry:refresh -- --check
        env:
          PATRICIA_MCP_TOKEN: ${{ secrets.PATRICIA_MCP_TOKEN }}
