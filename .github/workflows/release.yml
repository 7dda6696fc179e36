# Builds and tests on each system, and attaches the programs to the release of a version tag.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc, name: windows-x86_64, suffix: .exe }
          - { os: macos-latest, target: aarch64-apple-darwin, name: macos-arm64, suffix: "" }
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl, name: linux-x86_64, suffix: "" }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      NAME: ${{ matrix.name }}
      SUFFIX: ${{ matrix.suffix }}
      # So that the program needs no Visual C++ runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: rustup update stable && rustup target add "$TARGET"
      - run: cargo test --locked
      - run: |
          cargo build --locked --profile dist --target "$TARGET"
          cp "target/$TARGET/dist/gamehall$SUFFIX" "gamehall-$NAME$SUFFIX"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: gamehall-${{ matrix.name }}${{ matrix.suffix }}

  attach:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum gamehall-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes gamehall-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
