# Sourced by the scripts beside it. Node runs TypeScript by itself from 22.19, which the hosts need too.
node_is_new() {
  node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a > 22 || (a === 22 && b >= 19) ? 0 : 1)' 2>/dev/null
}
