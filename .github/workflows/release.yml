# On a tag such as v0.1.0, builds antgolf for each system and attaches it to the tag's release.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # An older Ubuntu, because the binary needs a C library at least as new as its builder's.
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-22.04 }
          - { target: aarch64-apple-darwin, runner: macos-latest }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          # With the C runtime linked in, users need not install Microsoft's redistributable.
          - target: x86_64-pc-windows-msvc
            runner: windows-latest
            suffix: .exe
            rustflags: -C target-feature=+crt-static
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/antgolf${{ matrix.suffix }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Build
        run: |
          rustup update stable --no-self-update
          cargo +stable build --locked --release --bin antgolf --target "$TARGET"
      - name: Check the version against the tag, and verify the ant
        run: |
          diff <("$BINARY" --version) <(echo "antgolf ${GITHUB_REF_NAME#v}")
          "$BINARY" verify --strict golf/ant-cube golf/ant-cube/entries/*.ant golf/ant-cube/entries/*.antw
      - name: Pack
        run: |
          name="antgolf-$GITHUB_REF_NAME-$TARGET"
          mkdir archives "$name"
          cp "$BINARY" LICENSE README.md "$name"
          cp src/syntax/dictionary/NOTICE "$name/DICTIONARY-NOTICE"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$name.zip" "$name"
          else
            tar -czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: archives
          if-no-files-found: error

  # Only this job may write, and it runs none of the code that was built.
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Attach the archives, and make the release if there is none
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum antgolf-* >SHA256SUMS
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" --clobber antgolf-* SHA256SUMS
          else
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes antgolf-* SHA256SUMS
          fi
