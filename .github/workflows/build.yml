# Checks the tree, builds it for every system, publishes the site, and starts the real APK on emulators.
name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  # Fixed, so that a new release's lints do not fail an unchanged tree.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - uses: Swatinem/rust-cache@v2
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # Ubuntu's Chromium is a snap. The runner has Chrome.
      - run: CHROMIUM=$(command -v google-chrome) .ci/run
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  # The site that has just passed the browser tests. Pages must be set to deploy from GitHub Actions.
  pages:
    needs: check
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  compatibility:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: .ci/compatibility

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo build --profile dist --locked
      - run: target/dist/parlor --version | grep '^parlor '
      - name: Make the .deb and install it
        if: runner.os == 'Linux'
        run: |
          cargo install --locked cargo-deb
          cargo deb --no-build --profile dist
          sudo apt-get update
          sudo apt-get install --no-install-recommends --yes ./target/debian/parlor_*.deb
          /usr/bin/parlor --version
      - uses: actions/upload-artifact@v4
        with:
          name: parlor-${{ runner.os }}
          if-no-files-found: error
          path: |
            target/dist/parlor
            target/dist/parlor.exe
            target/debian/*.deb

  apk:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - name: Install Rust and the SDK's parts
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal \
            --target aarch64-linux-android,x86_64-linux-android
          "$ANDROID_HOME/cmdline-tools/latest/bin/sdkmanager" 'platforms;android-36' 'build-tools;36.0.0'
      - uses: Swatinem/rust-cache@v2
      - run: cargo install --locked cargo-ndk@4.1.2
      - run: ANDROID_NDK_HOME=$ANDROID_NDK_LATEST_HOME android/build-apk
      - uses: actions/upload-artifact@v4
        with:
          name: parlor-Android
          if-no-files-found: error
          path: target/android/parlor.apk

  emulator:
    needs: apk
    strategy:
      fail-fast: false
      matrix:
        # The oldest Android that Parlor runs on, and the one that it targets.
        api: [26, 36]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: parlor-Android
      - name: Let the emulator use KVM
        run: sudo chmod a+rw /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: ${{ matrix.api }}
          target: google_apis
          arch: x86_64
          profile: pixel_2
          script: .ci/android-start parlor.apk emulator
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: emulator-${{ matrix.api }}
          path: emulator
