name: Test and publish

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - name: Lint, build and test
        run: .ci/run
      - name: Install the PDF's fonts
        run: |
          sudo apt-get update --quiet
          sudo apt-get install --quiet --yes fonts-liberation fonts-noto-cjk
      - name: Build the site with its PDF
        run: make pdf
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  publish:
    needs: test
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
