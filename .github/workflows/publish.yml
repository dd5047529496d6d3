# This workflow has been checked with actionlint, but has not run yet.
# In the repository's settings, Pages must have "GitHub Actions" as its source.
name: publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: publish

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python -m pip install -q -e .
      - run: python -m hunaccent_tui.browser "$RUNNER_TEMP/built"
      - name: Put the extensions beside the page
        working-directory: ${{ runner.temp }}/built
        run: |
          for folder in extension-*/; do
            (cd "$folder" && zip -qr "../page/${folder%/}.zip" .)
          done
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/built/page

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
