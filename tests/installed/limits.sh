#!/usr/bin/env bash
# Goes just past each limit of docs/configs.md with 1 GB of memory, and prints how long the refusal took.
set -eu

cd "$(mktemp -d -p .)"
ulimit -v 1000000 -t 20
TIMEFORMAT=%R

# The first argument is what the message must say.
refused() {
  local status=0 seconds
  seconds=$({ time brood "${@:2}" >/dev/null 2>error; } 2>&1) || status=$?
  echo "$seconds s: $(head -n 1 error | cut -c 1-150)"
  ((status == 2)) && grep -qF -- "$1" error
}

config() {
  cat >config.toml
  refused "$1" run config.toml
}

# The rest of the arguments are a config, whose task.file is the standard input.
input() {
  cat >data
  refused "$1" run "${@:2}" --set task.file=data
}

repeat() {
  yes "$2" | head -n "$1" | tr -d '\n'
}

numbered() {
  seq -f "$2" "$1"
}

repeat 4200000 '#' | config '4 MiB'
echo "a = $(repeat 100000 '[')" | config nested
echo "a = $(repeat 33 '[')$(repeat 33 ']')" | config 32
echo "$(repeat 100000 'a.')a = 1" | config 32
echo "base = 'config.toml'" | config base
numbered 1001 'measures.m%.0f = "x"' | config 1000
echo "arena.walls = [$(repeat 20001 '[0, 0, 0, 1],')]" | config 20000
echo "fitness.step = '$(repeat 100000 '(')'" | config 100
echo "fitness.step = '$(repeat 100000 '-')1'" | config 100
echo "fitness.step = '$(repeat 100000 'x+')x'" | config 100000
echo "robot.count = 1e7" | config memory
echo "searcher.population = 1e6
controller.hidden = [1000, 1000]" | config memory
echo "study.vary = { task.steps = [$(numbered 101 %.0f,)], task.trials = [$(numbered 100 %.0f,)] }" | config 10000
echo "study = { seeds = 1e6, vary.task.steps = [1, 2] }" | config 1000000

head -c 67200000 /dev/zero | input '64 MiB' tsp
printf 'DIMENSION: 200001\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n' | input 200000 tsp
printf 'DIMENSION: 100000\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n1\n' |
  input DIMENSION tsp
(echo a,b && numbered 8001 %.0f,1) | input 8000 ant_sorting
(echo a,b && numbered 3000000 %.0f,1) | input 8000 ant_sorting
numbered 8001 'hub %.0f' | input 8000 graph_partition
numbered 1000 'hub %.0f' | input 1000 ant_routing
numbered 3000000 'hub %.0f' | input nodes ant_routing
