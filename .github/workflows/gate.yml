name: gate
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        system: ['debian:12', 'debian:13', 'ubuntu:24.04']
    container: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: ./dev test
        env:
          CLANG_TIDY: ${{ matrix.system == 'ubuntu:24.04' && 'clang-tidy-19' || 'clang-tidy-22' }}
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          # A name may not hold the colon of matrix.system.
          name: failures-${{ strategy.job-index }}
          path: |
            **/mazecheck-failures/
            build/*.log
            build/fuzz/gate/findings/
            build/fuzz/gate/artifacts/
