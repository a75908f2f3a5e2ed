#!/usr/bin/env bash
# Runs the commands of one page of the manual in an empty folder, with the brood that is on the PATH.
set -euo pipefail

page=$(realpath "$1")
cd "$(mktemp -d -p .)"
mkdir build
ln -s "$(command -v brood)" build/brood

# A config that names itself in its first line is saved so.
awk '/^```/ { file = ""; is_first = $0 == "```toml"; next }
     is_first && /^# [a-z_]+\.toml$/ { file = $2 }
     { is_first = 0 }
     file { print > file }' "$page"

# CI runs ./dev and the presets itself. The rest that is left out needs a cluster, or waits for a browser.
awk '/^```/ { is_shell = $0 == "```sh"; next }
     /^#SBATCH|^#!/ { is_shell = 0 }
     is_shell' "$page" |
  sed 's|^\./dev run|brood run|' |
  { grep -Ev '^(\./dev|ssh|mpirun) |--preset|--watch' || true; } >commands.sh
bash -ex commands.sh
