name: deep
on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:
permissions:
  contents: read
jobs:
  deep:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        part: [1, 2, 3, 4]
    container: debian:12
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v7
      - run: apt-get update && apt-get install -y ca-certificates
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: MAZECHECK_SEED=$(date +%Y%m%d)${{ matrix.part }} ./dev test --deep
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: failures-${{ matrix.part }}
          path: |
            **/mazecheck-failures/
            build/*.log
            build/fuzz/gate/findings/
            build/fuzz/gate/artifacts/
