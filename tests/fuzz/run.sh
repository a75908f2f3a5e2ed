#!/usr/bin/env bash
# usage: run.sh FUZZER SECONDS [TARGET...]
# Each target keeps its corpus, its log and any input that broke it in a folder beside the fuzzer.
set -euo pipefail

fuzz() {
  local folder
  folder=$(dirname "$fuzzer")/$1
  mkdir -p "$folder"
  cd "$folder"
  if BROOD_FUZZ=$1 "$fuzzer" -max_total_time="$seconds" -timeout=25 ${CI:+-seed=1} corpus 2>log; then
    echo "$1: $(tail -n 1 log)"
  else
    tail -n 60 log
    echo "$1: failed; see $folder"
    return 1
  fi
}

fuzzer=$(realpath "$1")
seconds=$2
shift 2
export fuzzer seconds
export -f fuzz
# shellcheck disable=SC2016 # The inner shell expands it.
echo "${*:-$("$fuzzer")}" | xargs -n 1 -P "${BROOD_JOBS:-1}" bash -ec 'fuzz "$0"'
