#!/usr/bin/env bash
# Tries brood as a new user would: from the .deb's files, and through FetchContent, with the build tree out of reach.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
jobs=${BROOD_JOBS:-2}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prefix="$work/a prefix/usr"
brood=$prefix/bin/brood
passed=0

# Runs a check quietly, and shows its output only if it fails.
check() {
  echo "installed: $*"
  set +e
  (
    set -ex
    cd "$work"
    "$@"
  ) >"$work/log" 2>&1
  local status=$?
  set -e
  if ((status != 0)); then
    cat "$work/log"
    echo "$passed passed, 1 failed"
    exit 1
  fi
  passed=$((passed + 1))
}

unpack_package() {
  cpack --config "$root/build/CPackConfig.cmake" -B package
  dpkg-deb --field package/brood_*.deb Depends | grep libtbb | grep libtomlplusplus | grep -q libeigen3-dev
  dpkg-deb --extract package/brood_*.deb "a prefix"
}

nothing_points_at_the_source() {
  if grep -rIlF "$root" "$prefix" || ldd "$brood" | grep -F "$root"; then
    return 1
  fi
}

shipped_config_runs() {
  "$brood" run looping_maze --set stop.generations=3
  "$brood" eval runs/looping_maze-1
}

# The commands are the ones that `brood new` prints.
walk_through() {
  local commands
  commands=$("$brood" new "$1" "my_$1" | grep '^  ')
  PATH="$prefix/bin:$PATH" CXXFLAGS="-Wall -Wextra -Werror" bash -e -c "$commands"
}

every_template_builds_and_evolves() {
  export -f walk_through
  export brood prefix
  # shellcheck disable=SC2016 # The inner shell expands it.
  "$brood" --complete new "" | grep -v experiment | xargs -n 1 -P "$jobs" bash -e -c 'walk_through "$0"'
}

examples_build_and_run() {
  cmake -S "$prefix/share/brood/examples" -B examples -DCMAKE_PREFIX_PATH="$prefix"
  cmake --build examples --parallel "$jobs"
  examples/sweep | grep "noise 0.3"
  strip examples/libexamples.so
  "$brood" run looping_maze --plugin examples/libexamples.so --set controller.type=simple_perceptron --set stop.generations=3
}

commands_of_the_manual_run() {
  printf '%s\n' "$root/README.md" "$root"/docs/*.md |
    PATH="$prefix/bin:$PATH" xargs -d '\n' -n 1 -P "$jobs" "$root/tests/installed/manual.sh"
}

limits_hold() {
  PATH="$prefix/bin:$PATH" "$root/tests/installed/limits.sh"
}

manual_and_completion_work() {
  man --warnings -l "$prefix/share/man/man1/brood.1" 2>warnings | grep BROOD_PLUGIN_PATH
  test ! -s warnings
  # shellcheck source=/dev/null
  source "$prefix/share/bash-completion/completions/brood"
  COMP_LINE="brood run phot" COMP_POINT=14 _brood "$brood" phot
  test "${COMPREPLY[*]}" = phototaxis
}

# Debian's jsonschema is a validator that owes nothing to brood.
fits_schema() {
  /usr/bin/python3 -c 'import json, sys, tomllib; json.dump(tomllib.load(sys.stdin.buffer), sys.stdout)' >config.json
  /usr/bin/python3 -m jsonschema --instance config.json "$prefix/share/brood/brood.schema.json"
}

schema_tells_good_from_bad() {
  local config fault
  for config in "$prefix"/share/brood/configs/*/*.toml; do
    fits_schema <"$config"
    "$brood" check "$config" | fits_schema
  done
  for fault in 'searcher.populaton = 3' 'task.dt = -1' 'robot.type = "x"' 'robot.sensors = [{type = "light", range = 1}]'; do
    if fits_schema <<<"$fault"; then
      return 1
    fi
  done
}

fetch_content_works() {
  mkdir fetcher
  cp -r "$root/examples" fetcher
  cp "$root/tests/installed/fetch.cmake" fetcher/CMakeLists.txt
  # From the same files and with the same flags as the build, so that ccache has compiled it already.
  cmake -S fetcher -B fetched -G Ninja -DFETCHCONTENT_SOURCE_DIR_BROOD="$root" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache ${CI:+-DBROOD_STRICT=ON}
  cmake --build fetched --parallel "$jobs"
  fetched/examples/sweep | grep "noise 0.3"
  fetched/_deps/brood-build/brood list --plugin fetched/examples/libexamples.so | grep patience
}

check unpack_package
check nothing_points_at_the_source
check shipped_config_runs
check every_template_builds_and_evolves
check examples_build_and_run
check commands_of_the_manual_run
check limits_hold
check manual_and_completion_work
check schema_tells_good_from_bad
check fetch_content_works
echo "$passed passed, 0 failed"
