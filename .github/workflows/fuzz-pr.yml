name: fuzz-pr
on:
  pull_request:
permissions: read-all
jobs:
  fuzz:
    runs-on: ubuntu-latest
    concurrency:
      group: ${{ github.workflow }}-${{ matrix.sanitizer }}-${{ github.ref }}
      cancel-in-progress: true
    strategy:
      fail-fast: false
      matrix:
        sanitizer: [address, undefined]
    steps:
      # The action reads project.yaml before it clones, and without it would pick an older Ubuntu.
      - uses: actions/checkout@v7
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          github-token: ${{ secrets.GITHUB_TOKEN }}
          sanitizer: ${{ matrix.sanitizer }}
      # By default the action drops a time-out, and a crash that needs earlier inputs.
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        env:
          REPORT_TIMEOUTS: 'True' # At v1 the action has no input for this.
        with:
          report-unreproducible-crashes: true
          github-token: ${{ secrets.GITHUB_TOKEN }}
          mode: code-change
          fuzz-seconds: 300
          sanitizer: ${{ matrix.sanitizer }}
          output-sarif: true
      # The action's own upload is named after the target alone, so the second sanitizer's is lost.
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: crashes-${{ matrix.sanitizer }}
          path: out/artifacts/
