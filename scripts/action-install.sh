#!/usr/bin/env bash
# For action.yml. `key` names the cache entry of this source, and `install DIR` builds it and installs it there.
set -euo pipefail
cd "$(dirname "$0")/.."
sources=(package.json package-lock.json tsconfig.json .npmrc scripts src)

if [[ "$1" == key ]]; then
  hash=$(find "${sources[@]}" -type f | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
  echo "key=action-sitetrawl-$(node -p '`${process.platform}-${process.arch}-${process.versions.modules}`')-$hash"
  exit
fi

prefix=$2
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT
cp -R "${sources[@]}" "$build"
cd "$build"
# This builds it too. The job may have set NODE_ENV to production, which would leave the compiler out.
npm ci --include=dev --no-audit --no-fund
playwright=$(node -p 'require("playwright-core/package.json").version')
npm pack --ignore-scripts --silent
mkdir -p "$prefix/bin"
npm install --prefix "$prefix" --no-audit --no-fund ./sitetrawl-*.tgz "playwright-core@$playwright"
# Only this command goes on the job's PATH, and not those of its dependencies.
ln -sf ../node_modules/sitetrawl/dist/bin/main.js "$prefix/bin/sitetrawl"
