#!/usr/bin/env bash
# Draws the pictures of docs/gallery.md, and prints each config's results. Runs are kept in build/gallery.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

mkdir -p build/gallery docs/gallery
for config in configs/*/*.toml; do
  name=$(basename "$config" .toml)
  run=build/gallery/$name
  [[ $name != *_study ]] || continue
  echo "$name"
  [[ -e $run/summary.json ]] || build/brood run "$name" --seed 2001 --quiet --out "$run"
  case $name in
    function | xor | fitness_training_data) continue ;; # These have no world to draw.
    golem) build/brood export "$run" --format svg >"$run.svg" ;;
    # The whole trails of 150 robots would cover the floor.
    hit_* | medea_*) build/brood eval "$run" --trials 1 --svg "$run.svg" --set stop.steps=60 >/dev/null ;;
    *) build/brood eval "$run" --trials 1 --svg "$run.svg" >/dev/null ;;
  esac
  # A swarm's SVG has megabytes, which is too much for a page of them.
  rsvg-convert --width 240 --height 240 --keep-aspect-ratio "$run.svg" | pngquant 32 --strip >"docs/gallery/$name.png"
done
