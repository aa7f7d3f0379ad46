name: Hassfest

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  hassfest:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Replace the integration with what users install
        run: |
          scripts/package
          rm -r custom_components/heatcall .tools
          unzip -q dist/heatcall.zip -d custom_components/heatcall
      - uses: home-assistant/actions/hassfest@master
