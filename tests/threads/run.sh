#!/usr/bin/env bash
# Takes each threaded path with a brood that was built under ThreadSanitizer, which fails at the first race.
set -euo pipefail

brood=$(realpath "$1")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export TSAN_OPTIONS=halt_on_error=1
passed=0

try() {
  echo "threads: $*"
  "$brood" "$@" >output 2>&1 || {
    cat output
    exit 1
  }
  passed=$((passed + 1))
}

for config in "$root"/configs/*/*.toml; do
  name=$(basename "$config" .toml)
  resolved=$("$brood" check "$name")
  settings=(--set 'stop={generations=1}' --set 'champion={finalists=2, validation_trials=2, test_trials=4}')
  [[ $name != *_study ]] || continue
  [[ $resolved == *'[searcher]'* ]] || settings=(--set 'stop={steps=20}')
  [[ $resolved != *$'\nsteps = '* ]] || settings+=(--set task.steps=20)
  try run "$name" --threads 4 --out "$name" "${settings[@]}"
done

try run phototaxis --threads 4 --out study --set stop.generations=2 --set study.seeds=3 \
  --set 'study.vary.task.engine=["kinematic", "chipmunk"]'
try resume study --threads 4 --set study.seeds=4
try analyse contribution transport --trials 4
try analyse landscape phototaxis --samples 50
# The live view reads a run while it is written.
"$brood" run phototaxis --threads 2 --out watched --watch --set stop.seconds=10 >live 2>&1 &
until address=$(grep -om 1 'http://127.0.0.1:[0-9]*/' live); do
  kill -0 $!
  sleep 0.2
done
curl --fail --silent --parallel --noproxy '*' "$address" "${address}data" "${address}data" >/dev/null
wait $! || {
  cat live
  exit 1
}
echo "$((passed + 1)) passed, 0 failed"
