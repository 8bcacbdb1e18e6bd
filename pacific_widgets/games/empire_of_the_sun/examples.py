"""A plain offensive, and then each variant. Chappell gives no worked example, so the positions and dice are ours."""

from functools import partial

from ...engine.examples import Among, Example, ExampleStep, Exercise, ExerciseKind

_OURS = "This position, its moves and its dice are ours."
_SOLOMONS = (58.0, 35.0, 76.0, 50.0)
_INDIES = (24.0, 18.0, 76.0, 51.0)
_SET_OUT = ("ops 1", "hq south_pacific", "move enterprise to 4523", "move astoria to guadalcanal")
_LAND = "move marines1 to guadalcanal"


_step = partial(ExampleStep, look_at=_SOLOMONS)


OFFENSIVE = Example(
    "empire_offensive",
    "An offensive",
    "drill",
    (
        _step(
            "A card and an HQ",
            "Japan holds Guadalcanal with a naval brigade. The Allies play a card for its **Operations value** of 3, "
            "and choose the South Pacific HQ, whose efficiency is 3. That makes **6 activations**, for supplied units "
            "that it commands within its range. An HQ's counter gives its range, then its efficiency.",
            play=("discard 25", *_SET_OUT[:2]),
            expect=(("activation", 6),),
            dice_note=_OURS,
            exercise=Exercise(
                ExerciseKind.CLICK, "Click every unit that this HQ can activate.", order="unit {}", among=Among.PIECES
            ),
        ),
        _step(
            "The move",
            "The carriers stand off, a cruiser goes in, and the Marines land, for one amphibious shipping point (ASP). "
            "A counter reads attack-defense. Sharing a hex with the enemy declares the card's **one battle**.",
            play=(*_SET_OUT[2:], _LAND),
            expect=(("amphibious", "amphibious"),),
            exercise=Exercise(
                ExerciseKind.PREDICT,
                "The die reads 0 to 9, and Japan learns of the attack on 3 or less. Which is it?",
                "intelligence",
            ),
        ),
        _step(
            "Intelligence",
            "Four in ten. Had any attacker come within two hexes of Japanese aircraft, it would have been six. The 5 "
            "fails, so this is a **surprise**: Japan cannot react, and the Allies add 3 to their air and naval roll.",
            play=("done", (5,), "done"),
            expect=(("intelligence", "surprise"),),
            predict="The ships' strength is 22. A 1 becomes a 4, which scores half. A step of the brigade costs 6.",
        ),
        _step(
            "Air and naval combat",
            "That is 11 hits, which reduce the brigade. The rest are wasted: bombardment never takes the last step.",
            play=((1,),),
            expect=(("air_naval", 11), ("hits", "reduced")),
            predict="Ashore, the Marines have +2 for the sea, +2 for the air and -2 for the terrain. Japan has +3.",
        ),
        _step(
            "Ground combat",
            "Both fire at once. The Marines' 2 becomes a 4, for all their 12. Japan's 7 becomes a 10, for double, but "
            "twice 2 is short of the 6 that a step of a landing division costs. Guadalcanal falls.",
            play=((2,), (7,)),
            expect=(("ground_combat", 12), ("ground_combat", 4), ("hits", "destroyed"), ("retreat", "allies")),
        ),
        _step(
            "Post-battle movement",
            "Ships and aircraft move again, and must end at a friendly base. The carriers go back to Noumea, and the "
            "cruiser stays in the port that it has just helped to take. **Take over from here.**",
            play=("done",),
            expect=(("post_battle", 4828),),
        ),
    ),
    {"chitose": False, "airfields": False, "sub_bases": False},
)
CHITOSE = Example(
    "empire_chitose",
    "Chitose goes on patrol",
    "drill",
    (
        _step(
            "On patrol",
            "The seaplane tender Chitose sails from Truk to Ndeni. Any other ship would have to end the card in a "
            "port. She may **stay out**, and her float planes watch two hexes all round.",
            play=("ops 1", "move chitose to ndeni", "done", "done", "done"),
            expect=(("patrol", 4723),),
            dice_note=_OURS,
            exercise=Exercise(
                ExerciseKind.PREDICT,
                "The Allies make the same landing, and Japan rolls the same 5, but Chitose has seen them sail. Which "
                "is it?",
                "chitose_zone",
            ),
        ),
        _step(
            "She sees them sail",
            "No. They set out from within her zone, so **air reconnaissance** takes 2 off the die, and the 5 is an "
            "**intercept**. The Allied carriers cannot neutralise her zone, as they would an air unit's.",
            play=(*_SET_OUT, _LAND, "done", (5,)),
            expect=(("intelligence", "intercept"),),
            exercise=Exercise(
                ExerciseKind.PREDICT,
                "The Allies' strength is 22 again, but they have lost their +3 for surprise. How many hits?",
                "air_naval",
            ),
        ),
        _step(
            "A harder landing",
            "A quarter, which is 6 hits: just enough. Japan holds its fleet back, and Guadalcanal falls again.",
            play=("done", "done", (1,), (2,), (7,)),
            expect=(("air_naval", 6), ("retreat", "allies")),
            predict="Chitose may use any post-battle move to go home. The nearest port is now Rabaul, 7 hexes off. Go?",
        ),
        _step(
            "She stays",
            "Japan leaves her out, to watch for the next offensive. If she is still at sea when the cards run out, she "
            "must reach port on the value of the **last card played**.",
            play=("done", "done", "discard 25"),
            predict="The Allies have one card left, and Japan cannot see it. Which values would bring her home?",
        ),
        _step(
            "Trapped by a low card",
            "A 2 or a 3. It is a **1**, which gives her 5 hexes, and she is **lost**. Chappell warns of just this. Go "
            "back a step and switch on the **Chitose** overlay, to see her reach on each card.",
            play=("discard 25",),
            expect=(("patrol_ends", "lost"),),
        ),
    ),
    {"airfields": False, "sub_bases": False},
)
AIRFIELDS = Example(
    "empire_airfields",
    "Building an airfield",
    "drill",
    (
        _step(
            "Two activations",
            "No Allied airfield is in range of Guadalcanal. So the Allies spend **2 of their 6 activations** on one at "
            "Rennell, which is Allied, and in their HQ's supply and range. Ndeni is the one such island that is "
            "barred.",
            play=("discard 25", *_SET_OUT[:2], "build rennell"),
            expect=(("building", 1),),
            dice_note=_OURS,
            predict="A Marine wing and an Army air force fly to Espiritu Santo. Which may go on to Rennell on this "
            "card?",
        ),
        _step(
            "The Marines are first in",
            "A new field opens when its offensive is over, but **Marine** air may use it in the post-battle move.",
            play=("move maw1 to 4825", "move af13 to 4825", "done", "move maw1 to rennell", "done"),
            expect=(("post_battle", 4424),),
            predict="An Airfield-1 hosts one air unit. What does it take to bring the second?",
        ),
        _step(
            "The upgrade",
            "One activation, in a **later** offensive. The Airfield-2 holds two from that card's post-battle move, so "
            "the Army's planes can fly in at once. The field is now part of the map, and Japan could capture it.",
            play=("discard 1", "ops 25", "hq south_pacific", "build rennell", "move af13 to rennell", "done"),
            expect=(("building", 2),),
        ),
    ),
    {"chitose": False, "sub_bases": False},
)
SUB_BASES = Example(
    "empire_sub_bases",
    "Sub Bases",
    "drill_1943",
    (
        _step(
            "Range",
            "Lockwood's Sub Base is at Darwin, and reaches 10 hexes by plain count, over land or sea. Four of Japan's "
            "resource hexes (◆), marked here, are that near.",
            highlight=("2220", "2517", "2616", "3219"),
            look_at=_INDIES,
            dice_note=_OURS,
            predict="On turn 6 Fife takes over, with a range of 15. How many does he reach?",
        ),
        _step(
            "Succession",
            "Nine. He takes Lockwood's place and works **at once**. A second base arrives too, but does no work until "
            "next turn. Switch on the **Sub Bases** overlay, which ranks the legal sites for it.",
            play=("discard 25", "discard 25"),
            expect=(("sub_bases", "fife"),),
            look_at=_INDIES,
            exercise=Exercise(
                ExerciseKind.PREDICT,
                "Our roll adds 1 for 1943 and takes off half of the nine. Japan loses a card on 1 or less. How many "
                "does it lose?",
                "submarine_roll",
            ),
        ),
        _step(
            "The roll, which is a house rule",
            "3 + 1 - 4 is 0, so Japan loses a card and an ASP. Chappell's text breaks off before his own roll, so "
            "**this one is ours**. If you have his, put its figures in with the option `corrections`.",
            play=("done", (3,)),
            expect=(("submarine_roll", 1),),
            look_at=_INDIES,
        ),
    ),
    {"chitose": False, "airfields": False},
)
EXAMPLES = (OFFENSIVE, CHITOSE, AIRFIELDS, SUB_BASES)
