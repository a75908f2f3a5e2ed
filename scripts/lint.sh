#!/usr/bin/env bash
# The checks behind `./dev lint`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cache=build/lint/clean

# clang-tidy takes seconds a file, so one is skipped while it, its headers and the rules are as when it last passed.
tidy() {
  local source=$1 inputs key rules=.clang-tidy
  [[ ${source#"$PWD"} != */tests/* ]] || rules=tests/.clang-tidy
  read -ra inputs <<<"$(c++ -std=c++20 -MM -MG -I. -Iframework/include -Iframework/src -Itests "$source" | tr -d '\\\n')"
  key=$(cat .clang-tidy tests/.clang-tidy CMakeLists.txt "${inputs[@]:1}" | sha256sum | cut -c 1-32)
  [[ ! -e $cache/$key ]] || return 0
  clang-tidy-22 -p build/lint --quiet --config-file="$rules" "$source" 2> >(grep -v 'warnings\? generated' >&2) || return 1
  touch "$cache/$key"
}

format=(--dry-run --Werror)
layout=--check
for option in "$@"; do
  case $option in
    --all) rm -rf "$cache" ;;
    --fix) format=(-i) layout=--write ;;
    *)
      echo "lint: there is no option $option" >&2
      exit 2
      ;;
  esac
done

folders=(examples framework plugins tasks templates tests)
find "${folders[@]}" -name '*.[ch]pp' -print0 | xargs -0 clang-format-19 "${format[@]}"
shellcheck dev .ci/run scripts/*.sh packaging/brood.bash tests/*/*.sh
node_modules/.bin/prettier --log-level warn "$layout" framework/web tests/web
node_modules/.bin/eslint .
node_modules/.bin/tsc

mkdir -p "$cache"
# Huge pages make clang-tidy faster.
export cache GLIBC_TUNABLES=glibc.malloc.hugetlb=1
export -f tidy
# shellcheck disable=SC2016 # The inner shell expands it.
node -p 'require("./build/lint/compile_commands.json").map((unit) => unit.file).join("\n")' |
  grep -v /generated/ | sort -u | xargs -d '\n' -n 1 -P "${BROOD_JOBS:-1}" bash -c 'tidy "$0"'
echo "lint: clean"
