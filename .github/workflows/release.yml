# Builds, tests and publishes a binary for each platform when a version is tagged.
name: Release

on:
  push:
    tags: ["v*"]

jobs:
  build:
    strategy:
      matrix:
        include:
          # Linux builds in an old container, so that the binary starts with an old C library too.
          - { runner: ubuntu-latest, container: "buildpack-deps:jammy", name: linux-x86_64, binary: hanoi }
          - { runner: windows-latest, name: windows-x86_64, binary: hanoi.exe, flags: -C target-feature=+crt-static }
          - { runner: macos-latest, name: macos, binary: hanoi }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      RUSTFLAGS: ${{ matrix.flags }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo test --locked --release
      - name: Pack
        env:
          BINARY: target/release/${{ matrix.binary }}
          FOLDER: hanoi-lab-${{ matrix.name }}
        run: |
          mkdir -p "$FOLDER/completions"
          cp -r README.md LICENSE docs "$FOLDER"
          case "$RUNNER_OS" in
            Linux) cp "$BINARY" packaging/hanoi-lab.desktop packaging/hanoi-lab.svg "$FOLDER" ;;
            Windows) cp "$BINARY" "$FOLDER" ;;
            macOS) packaging/bundle-macos "$FOLDER" ;;
          esac
          for shell in bash zsh fish powershell; do
            "$BINARY" completions "$shell" > "$FOLDER/completions/hanoi.$shell"
          done
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$FOLDER.zip" "$FOLDER"; else tar czf "$FOLDER.tar.gz" "$FOLDER"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: hanoi-lab-${{ matrix.name }}.*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes hanoi-lab-*
        env:
          GH_TOKEN: ${{ github.token }}
