# The action names its corpus and crash artifacts after the target alone, and a run can upload each
# name once. So each sanitizer has a run of its own, which goes on from the other's corpus.
name: fuzz-batch
on:
  schedule:
    - cron: '43 1 * * *'
    - cron: '43 13 * * *'
  workflow_dispatch:
    inputs:
      sanitizer:
        type: choice
        options: [address, undefined]
        default: address
permissions: read-all
jobs:
  fuzz:
    runs-on: ubuntu-latest
    env:
      SANITIZER: ${{ inputs.sanitizer || (github.event.schedule == '43 13 * * *' && 'undefined' || 'address') }}
    steps:
      # The action reads project.yaml before it clones, and without it would pick an older Ubuntu.
      - uses: actions/checkout@v7
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          github-token: ${{ secrets.GITHUB_TOKEN }}
          sanitizer: ${{ env.SANITIZER }}
      # By default the action drops a time-out, and a crash that needs earlier inputs.
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        env:
          REPORT_TIMEOUTS: 'True' # At v1 the action has no input for this.
        with:
          report-unreproducible-crashes: true
          github-token: ${{ secrets.GITHUB_TOKEN }}
          mode: batch
          fuzz-seconds: 3600
          sanitizer: ${{ env.SANITIZER }}
          output-sarif: true
