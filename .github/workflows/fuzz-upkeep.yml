# Prunes the corpus that fuzz-batch grows, and reports its coverage.
name: fuzz-upkeep
on:
  schedule:
    - cron: '43 4 * * *'
  workflow_dispatch:
permissions: read-all
jobs:
  upkeep:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - {mode: prune, sanitizer: address}
          - {mode: coverage, sanitizer: coverage}
    steps:
      # The action reads project.yaml before it clones, and without it would pick an older Ubuntu.
      - uses: actions/checkout@v7
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          github-token: ${{ secrets.GITHUB_TOKEN }}
          sanitizer: ${{ matrix.sanitizer }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          mode: ${{ matrix.mode }}
          fuzz-seconds: 600
          sanitizer: ${{ matrix.sanitizer }}
          output-sarif: ${{ matrix.mode == 'prune' }}
