# Sourced by the scripts beside it. Puts Node 22.19+ and pnpm on PATH, under .tools/ if need be, and installs the
# dependencies. Also unsets Herdr's variables, so that no test reports to the pane that it was started in.
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1

PNPM_VERSION=10.34.10

for name in $(compgen -e HERDR_) $(compgen -e HC_); do
  [ "$name" = HERDR_BIN ] || unset "$name"
done

# Node runs TypeScript by itself from 22.19, which the hosts need too.
node_is_new() {
  node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a > 22 || (a === 22 && b >= 19) ? 0 : 1)' 2>/dev/null
}

node_is_new || export PATH="$PWD/.tools/node/bin:$PATH"
if ! node_is_new; then
  if ! command -v micromamba >/dev/null; then
    echo "Install Node 22.19 or later (https://nodejs.org), or micromamba so that this script can fetch one." >&2
    exit 1
  fi
  echo "Installing Node 24 from conda-forge into .tools/node" >&2
  micromamba create --yes --quiet --prefix "$PWD/.tools/node" --override-channels --channel conda-forge nodejs=24 >&2
  hash -r
fi

export PATH="$PWD/.tools/pnpm/bin:$PATH"
if [ "$(pnpm --version 2>/dev/null)" != "$PNPM_VERSION" ]; then
  npm install --global --silent --prefix "$PWD/.tools/pnpm" "pnpm@$PNPM_VERSION" >&2
  hash -r
fi
pnpm install --frozen-lockfile --reporter=append-only --loglevel=warn >&2
