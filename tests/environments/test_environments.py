"""The library, installed afresh as others will install it. Each script says what it covers."""

import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("bash"), reason="These checks need bash.")]


@pytest.mark.parametrize("script", sorted(Path(__file__).parent.glob("*.sh")), ids=lambda script: script.stem)
def test_it_installs_and_plays(script):
    run = subprocess.run(["bash", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert run.returncode == 0, run.stdout[-6000:]
