"""Fog of War's exact odds beside TripleA's battle calculator, which is not part of this project.

python -m benchmarks.triplea path/to/peers/triplea
"""

import re
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pacific_widgets as pw
from pacific_widgets.games.fog_of_war.rules import combat_dice, combat_endings, hits

RUNS, REPEATS = 2000, 5
# TripleA gives up its carrier before its fighters, where our default goes by cost.
ORDERS = {"fleets": {"defender_order": ["submarine", "carrier", "destroyer", "fighter"]}}
LARGEST = "50 infantry, 15 artillery, 15 fighters", "70 infantry, 5 aaa, 5 fighters"


def timed(attacker: str, defender: str, **orders: list[str]) -> tuple[pw.Odds, float]:
    times = []
    for _ in range(REPEATS):
        for cached in (*vars(hits).values(), *vars(combat_dice).values(), *vars(combat_endings).values()):
            getattr(cached, "cache_clear", lambda: None)()
        resolver = pw.resolver("fog_of_war.battle", attacker=attacker, defender=defender, **orders)
        start = time.perf_counter()
        chances = resolver.odds()
        times.append(1000 * (time.perf_counter() - start))
    return chances, statistics.median(times)


if __name__ == "__main__":
    peer = Path(sys.argv[1])
    report = subprocess.run(
        [peer / "run", peer / "battles.txt", str(RUNS), str(REPEATS)], capture_output=True, text=True, check=True
    )
    print("| Battle | Attacker wins: ours, TripleA's | Standard errors apart | Time: ours, TripleA's | Faster by |")
    for line in (peer / "battles.txt").read_text().replace("armour", "tank").splitlines():
        if line and not line.startswith("#"):
            name, _, attacker, defender, *_ = line.split("|")
            theirs = re.search(rf"^{name} n=(\d+) att=(\S+) .* ms=\[(.*)\]", report.stdout, re.MULTILINE)
            assert theirs is not None
            wins, slow = float(theirs[2]), statistics.median(map(int, theirs[3].split(",")))
            ours, quick = timed(attacker, defender, **ORDERS.get(name, {}))
            errors = abs(ours["attacker"] - wins) / (wins * (1 - wins) / int(theirs[1])) ** 0.5
            print(
                f"| {name} | {ours['attacker']:.1%}, {wins:.1%} | {errors:.1f} | {quick:.1f} ms, {slow:.0f} ms | "
                f"{slow / quick:.0f} times |"
            )
    seconds, megabytes = timed(*LARGEST)[1] / 1000, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"80 v 80 with AAA: {seconds:.2f} s, and {megabytes:.0f} MB for the whole process")
