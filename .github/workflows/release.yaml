name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yaml

  hassfest:
    uses: ./.github/workflows/hassfest.yaml

  release:
    needs: [tests, hassfest]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version custom_components/heatcall/manifest.json)"
      - name: Fill in the repository's address
        run: |
          git grep -lzF https://example.org/heatcall -- . ':!.github' |
            xargs -0 sed -i "s|https://example\.org/heatcall|$GITHUB_SERVER_URL/$GITHUB_REPOSITORY|g"
      - run: scripts/package
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
