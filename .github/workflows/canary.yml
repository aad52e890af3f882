# Runs the suite on pinned releases and on the newest ones. If only the newest fail, another program has changed, and
# the last job opens an issue.
name: Canary

on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: canary

jobs:
  pinned:
    name: Atomic 0.9.18 and Herdr 0.9.5
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
          package-manager-cache: false
      - run: npm install --global @bastani/atomic@0.9.18
      - name: Download Herdr 0.9.5
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download v0.9.5 --repo herdrdev/herdr --pattern herdr-linux-x86_64 --output "$RUNNER_TEMP/herdr"
          chmod +x "$RUNNER_TEMP/herdr"
      - name: Run the suite, with Herdr's schema and Atomic's types
        run: |
          ATOMIC_BIN="$(command -v atomic)" ATOMIC_PACKAGE="$(npm root --global)/@bastani/atomic" \
            HERDR_BIN="$RUNNER_TEMP/herdr" scripts/test

  latest:
    name: Newest Atomic, Kimchi, Pi, Freebuff and Herdr
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
          package-manager-cache: false
      - run: npm install --global @bastani/atomic@latest
      - name: Take the newest Pi
        run: |
          bash -ec 'source scripts/toolchain.sh; pnpm add --save-dev --save-exact @earendil-works/pi-coding-agent@latest'
      - name: Download Herdr's newest release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download --repo herdrdev/herdr --pattern herdr-linux-x86_64 --output "$RUNNER_TEMP/herdr"
          chmod +x "$RUNNER_TEMP/herdr"
      - name: Download Kimchi's newest release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mkdir "$RUNNER_TEMP/kimchi"
          gh release download --repo getkimchi/kimchi --pattern kimchi_linux_amd64.tar.gz --output - |
            tar -xz -C "$RUNNER_TEMP/kimchi"
      - name: Have npm's launcher download the newest Freebuff
        run: |
          npx --yes freebuff@latest --version
          cat "$HOME/.config/manicode/freebuff-metadata.json"
      - name: Run the suite, with Herdr's schema and Atomic's types
        run: |
          ATOMIC_BIN="$(command -v atomic)" ATOMIC_PACKAGE="$(npm root --global)/@bastani/atomic" \
            FREEBUFF_BIN="$HOME/.config/manicode/freebuff" \
            KIMCHI_BIN="$RUNNER_TEMP/kimchi/bin/kimchi" HERDR_BIN="$RUNNER_TEMP/herdr" scripts/test

  alert:
    needs: [pinned, latest]
    if: ${{ !cancelled() && needs.pinned.result == 'success' && needs.latest.result == 'failure' }}
    runs-on: ubuntu-latest
    permissions:
      issues: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      RUN_URL: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
    steps:
      - name: Open an issue, or add to the one that is open
        run: |
          body="The suite passes on Atomic 0.9.18 with Herdr 0.9.5, and fails on the newest releases: $RUN_URL"
          open="$(gh issue list --label canary --state open --json number --jq '.[0].number // empty')"
          if [ -n "$open" ]; then
            gh issue comment "$open" --body "$body"
          else
            gh label create canary --force --description "Opened by the daily canary"
            gh issue create --label canary --title "The newest Atomic, Kimchi, Pi, Freebuff or Herdr breaks the suite" --body "$body"
          fi
