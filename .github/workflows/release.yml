# Builds the command, the wheels and the npm tarball, and tries each. For a tag, it drafts a release that has them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  BOARD: 15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, name: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, name: linux-aarch64 }
          - { runner: macos-15, name: macos-arm64 }
          - { runner: macos-15-intel, name: macos-x86_64 }
          - { runner: windows-2022, name: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build and try the command
        run: |
          cargo install --locked --path crates/hstar-cli --root program
          program/bin/hstar tiles solve "$BOARD" | grep "52 moves, proved optimal"
          cp LICENSE program/bin
          mkdir dist
          tar -czf "dist/hstar-${{ matrix.name }}.tar.gz" -C program/bin .
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out wheels
          manylinux: auto
      - name: Try the wheel
        run: |
          cp wheels/*.whl dist
          cd dist
          python -m pip install ./*.whl
          hstar tiles solve "$BOARD" | grep "52 moves, proved optimal"
          python -c "import hstar, os; assert hstar.tiles.solve(os.environ['BOARD']).cost == 52"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  portable:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: pipx run maturin sdist --out dist
      - run: scripts/npm-package dist
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: |
            dist/*.tar.gz
            dist/*.tgz

  draft:
    if: github.ref_type == 'tag'
    needs: [native, portable]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" dist/*
        env:
          GH_TOKEN: ${{ github.token }}
