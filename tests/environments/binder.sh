#!/usr/bin/env bash
# repo2docker accepts nonsense in requirements.txt, so this also installs it, which builds a wheel, and teaches from it.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

dockerfile() { "$checkout/.venv/bin/repo2docker" --no-build --user-name jovyan --user-id 1000 "$1" 2>&1; }
dockerfile . | grep binder/postBuild >/dev/null

.venv/bin/uv venv --quiet --python .venv/bin/python "$scratch/env"
.venv/bin/uv pip install --quiet --python "$scratch/env/bin/python" -r binder/requirements.txt
PATH="$scratch/env/bin:$PATH" JUPYTER_CONFIG_DIR="$scratch/config" bash binder/postBuild
PACIFIC_WIDGETS_PYTHON="$scratch/env/bin/python" .venv/bin/pytest -q -p no:cacheprovider \
  tests/environments/club_night.py tests/browser/test_teaching.py -k "published or club_night"

cd "$scratch"
env/bin/pacific-widgets --copy-only --dir lessons
rm lessons/0[2-9]_* lessons/10_*
cp "$checkout/tests/released/format_1/heroes-lesson-v1.toml" lessons
env/bin/pacific-widgets publish lessons
dockerfile lessons | grep binder/requirements.txt >/dev/null
env/bin/pacific-widgets check lessons
