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
  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # This is the pull request merged into its base, which is the first parent.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - name: ./dev check
        shell: bash
        run: |
          git diff --quiet HEAD~ -- solver/search solver/include solver/CMakeLists.txt ':!*/text.hpp' && exit
          # Indented, the lines of source in the screen stay text.
          ./dev check --search-only HEAD~ | tee /dev/stderr | sed 's/^/    /' >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: check
          if-no-files-found: ignore
          path: |
            mazecheck-failures/
            build/check/mazecheck-failures/
