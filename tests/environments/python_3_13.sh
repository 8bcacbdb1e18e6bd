#!/usr/bin/env bash
# Python 3.13 gets newer releases of Panel and Bokeh than 3.11 does. This installs there from a git URL, and plays.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# pyenv's shim answers only if it is told which version is wanted.
if ! python=$(PYENV_VERSION=3.13 python3.13 -c 'import sys; print(sys.executable)' 2>/dev/null); then
  if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$scratch/python" --channel conda-forge python=3.13
    python=$scratch/python/bin/python
  else
    python=3.13  # uv fetches it.
  fi
fi

snapshot() { git --git-dir="$scratch/repository.git" --work-tree=. -c user.name=check -c user.email= "$@"; }
git init --quiet --bare "$scratch/repository.git"
snapshot add --all
snapshot commit --quiet --message "The working tree"

.venv/bin/uv venv --quiet --python "$python" "$scratch/env"
.venv/bin/uv pip install --quiet --python "$scratch/env/bin/python" "pacific-widgets[dev] @ git+file://$scratch/repository.git"
export PATH="$scratch/env/bin:$PATH"
(cd "$scratch" && JUPYTER_RUNTIME_DIR="$scratch" pacific-widgets doctor)
# The browser tests' kernels run outside the checkout, and so use the installed copy.
pytest -q -p no:cacheprovider tests/table/test_table.py tests/model/test_{game,param}.py tests/files tests/test_public_api.py tutorials/02_* \
  'tests/browser/test_table.py::test_pointer_keyboard_and_python_drive_one_game[lab]' \
  tests/browser/test_seats.py::test_two_browsers_play_a_round_and_neither_receives_the_others_secrets
