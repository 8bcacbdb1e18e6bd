#!/usr/bin/env bash
# Installs the oldest release that pyproject.toml allows of each direct dependency, and uses each of them.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

install() { .venv/bin/uv pip install --quiet --python "$scratch/env/bin/python" "$@"; }
.venv/bin/uv venv --quiet --python .venv/bin/python "$scratch/env"
install --resolution lowest-direct --editable ".[dask]"
# The tools may be new, but must not bring newer dependencies with them.
.venv/bin/uv pip freeze --quiet --python "$scratch/env/bin/python" --exclude-editable >"$scratch/lowest.txt"
install --constraints "$scratch/lowest.txt" pytest hypothesis nbval

export PATH="$scratch/env/bin:$PATH"
(cd "$scratch" && JUPYTER_RUNTIME_DIR="$scratch" pacific-widgets doctor)
pytest -q -p no:cacheprovider tests/files tests/model/test_seats.py tests/teaching/test_recording.py tutorials/02_* \
  tests/experiments/test_simulation.py::test_{and_on_a_dask_cluster,a_game_registered_from_outside_reaches_workers}
