# A tag such as v0.2.0 builds every download and puts them in a draft release. See docs/contributing.md.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - runner: ubuntu-latest
            targets: --linux
            command: dist/linux-unpacked/resources/bin/codex-layers
          - runner: macos-latest
            targets: --mac
            command: dist/mac-arm64/Codex Prompt Layers.app/Contents/Resources/bin/codex-layers
          - runner: windows-latest
            targets: --win
            command: dist/win-unpacked/resources/bin/codex-layers.cmd
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Compare the tag with package.json
        run: test "$GITHUB_REF_NAME" = "v$(node --print 'require("./package.json").version')"
      - run: npm ci --ignore-scripts
      - name: Package
        env:
          HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.MAC_CSC_LINK || '' }}
          CSC_KEY_PASSWORD: ${{ runner.os == 'macOS' && secrets.MAC_CSC_KEY_PASSWORD || '' }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          WIN_CSC_LINK: ${{ secrets.WIN_CSC_LINK }}
          WIN_CSC_KEY_PASSWORD: ${{ secrets.WIN_CSC_KEY_PASSWORD }}
        run: |
          # A missing secret arrives as empty text, which electron-builder would take for a path.
          for name in CSC_LINK WIN_CSC_LINK; do [[ ${!name} ]] || unset "$name"; done
          npm run package -- ${{ matrix.targets }}
      - name: Measure a prompt with the packaged command
        env:
          COMMAND: ${{ matrix.command }}
          CODEX_HOME: ${{ runner.temp }}/codex
          CODEX_LAYERS_HOME: ${{ runner.temp }}/layers
        run: |
          mkdir "$CODEX_HOME"
          PATH="$PWD/node_modules/.bin:$PATH" "$COMMAND" stack --check --max-tokens 100000
      - if: runner.os == 'Linux'
        run: npm pack --pack-destination dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/codex-prompt-layers-*
            !dist/*.blockmap

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum codex-prompt-layers-* > SHA256SUMS
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
