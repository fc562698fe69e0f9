name: verify

on:
  schedule:
    - cron: "0 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
          cache: pip
          cache-dependency-path: constraints.txt
      - run: pip install --constraint constraints.txt --editable .
      - name: Recompute, and compare with dvc.lock and reports/metrics
        shell: bash
        run: tollens verify --jobs 2 | tee -a "$GITHUB_STEP_SUMMARY"
