"""Turn #3 of the report. The expected figures are the author's; the faces that give them are ours, but for the 32."""

from ...engine.examples import Example, ExampleStep, Exercise, ExerciseKind

_OURS = "These faces are reconstructed: the report gives only their result."
_UNREPORTED = "The report says nothing of this; the orders and faces are ours."
_DOCK = (52.0, 12.0, 72.0, 28.0)
_FLEET = (10.0, 8.0, 42.0, 32.0)

TURN_3 = Example(
    "truk_turn_3",
    "Turn #3 of the raid on Truk",
    "turn_3",
    (
        ExampleStep(
            "The situation",
            "Cliff Sayre's Allied fleet is closing on Truk to finish off the carrier in dry dock (**DOCK**). Wally "
            "Simon defends with three ships and two airfields. It is an odd turn, so the Allies are active.\n\n"
            "The forces are the report's. It has no map, so the positions are ours.",
            predict="A carrier holds 3 planes, and up to 2 may fail to launch. How many would you expect from two?",
        ),
        ExampleStep(
            "The Allies launch",
            "Each carrier tosses on Chart 1, and low is good: 21 sends up all 3, and 50 leaves one behind. That is "
            "**5 planes**, one more than the average.\n\nOne toss on Chart 2 then makes **1 of them a bomber**.",
            play=((21,), (50,), (45,)),
            expect=(("launch", 3), ("launch", 2), ("bombers", 1)),
            dice_note=_OURS,
        ),
        ExampleStep(
            "The report's first slip",
            "We picked that 45 on purpose. When the report explains Chart 2, its example gives *two* bombers for a "
            "45. The chart itself gives two on 01-33, **one on 34-66** and none above.\n\nThey cannot both be right. "
            "We follow the chart; open the last line of the log to read the ruling.",
        ),
        ExampleStep(
            "Japan launches",
            "The airfields could put up 8 planes, but both toss high and leave two behind. Chart 2 is high as well. "
            "Japan has **4 fighters and no bomber**.",
            play=((78,), (91,), (83,)),
            expect=(("launch", 2), ("launch", 2), ("bombers", 0)),
            dice_note=_OURS,
            predict="The active side commits first, and the enemy sees it. How would you split five planes?",
        ),
        ExampleStep(
            "The Allies assign",
            "Sayre sends **2 fighters and the bomber** against the dock, and keeps **2 fighters** over a carrier. "
            "Distance does not matter to planes.\n\nThe strike sits within 5 inches of its target, out of reach of "
            "all A/A but the dock's own.",
            play=("attack dock 2 fighters 1 bomber", "guard cv1 2 fighters", "done"),
            exercise=Exercise(
                ExerciseKind.ORDER,
                "Suppose that Japan went for a carrier. Which order should cross off most columns?",
                choices=("attack cv1 all", "attack cv2 all", "attack cv2 2 fighters"),
            ),
        ),
        ExampleStep(
            "Japan answers",
            "Simon puts **2 fighters** over the dock and sends **2** at an Allied carrier. He reports only one air "
            "battle this turn, so we send them at the carrier that has no guard.",
            play=("guard dock 2 fighters", "attack cv2 2 fighters", "done"),
            exercise=Exercise(
                ExerciseKind.PREDICT,
                "A 1, 2 or 3 scores that many hits. How many hits do the guards score?",
                "air_to_air",
            ),
        ),
        ExampleStep(
            "Air-to-air",
            "A die averages 0.6 hits, so four average 2.4. The guards score **3 hits**, and spread them **one to a "
            "plane**.\n\nThe Allies fire back at the same moment with 6 dice. The report leaves that out, so "
            "their result is ours; it cannot change the raid.",
            play=((1, 7, 2, 9), (5, 1, 8, 4, 10, 6)),
            expect=(("air_to_air", 3), ("spreading", "fighter 1, fighter 1, bomber 1")),
            dice_note=_OURS,
            predict="Each hit takes 5% off a reaction level of 80%. What do these three planes need?",
            look_at=_DOCK,
        ),
        ExampleStep(
            "The first reaction test",
            "With one hit each, all three test at **75%**, and **all hold**. They had a 42% chance of that.\n\nTwo "
            "rulings of ours show here, as the report is silent: hits never destroy a plane, and the guards test too. "
            "The guards' tosses are invented.",
            play=((40, 62), (17,), (33,), (58,)),
            expect=(("reaction", "2 of 2 at 75%"), ("reaction", "1 of 1 at 75%")),
            dice_note=_OURS,
            look_at=_DOCK,
        ),
        ExampleStep(
            "A/A fire",
            "The dock's data sheet gives it **3 A/A dice**, and they score **4 hits**. Added to the earlier ones, "
            "the fighters now carry **3 and 2**, and the bomber **2**.",
            play=((3, 8, 1),),
            expect=(("anti_aircraft", 4), ("spreading", "fighter 3, fighter 2, bomber 2")),
            dice_note=_OURS,
            exercise=Exercise(
                ExerciseKind.PREDICT, "The fighter with 3 hits tests first. How many planes hold?", "reaction"
            ),
            look_at=_DOCK,
        ),
        ExampleStep(
            "The second reaction test",
            "The levels are **65%, 70% and 70%**. **One fighter goes home**; the report does not say which, so we "
            "chose the one with more hits. The other fighter and the bomber press on.",
            play=((88,), (24,), (70,)),
            expect=(("reaction", "0 of 1 at 65%"), ("reaction", "1 of 1 at 70%"), ("reaction", "1 of 1 at 70%")),
            dice_note=_OURS,
            look_at=_DOCK,
        ),
        ExampleStep(
            "Japan's strike meets the umbrella",
            "Every ship within 10 inches of the attackers adds its A/A, so even the best approach to CV2 is covered "
            "by 8 dice. We have both fighters turn back, which these rules give only 11% of the time.\n\nSimon "
            "found the umbrella nearly impossible to get through, so his A/A may have done more than he wrote down.",
            play=((2, 9, 3, 5, 1, 7, 10, 2), (74, 95)),
            dice_note=_UNREPORTED,
            exercise=Exercise(
                ExerciseKind.PREDICT, "Bombs are read as all the other dice are. How many hits?", "bombing"
            ),
            look_at=_FLEET,
        ),
        ExampleStep(
            "Bombs",
            "**5 dice** average 3 hits. Sayre does twice as well, and **6 damage markers** go on the carrier. They do "
            "nothing until the turn ends.",
            play=((3, 6, 2, 9, 1),),
            expect=(("bombing", 6),),
            dice_note=_OURS,
            look_at=_DOCK,
        ),
        ExampleStep(
            "Ships move and fire",
            "Now ships may move 10 inches and then fire. Nothing shot at the dock this turn, so it **still has 6 "
            "markers**.\n\nWe let the fleet edge forward. No gun on either side is yet in range.",
            play=("move fleet 25 20", "done"),
            exercise=Exercise(
                ExerciseKind.PREDICT,
                "A toss up to half of the points crosses off 3 columns, up to all of them 2, and higher 1. How many "
                "go?",
                "damage",
            ),
        ),
        ExampleStep(
            "Damage",
            "The toss is **32**: above 30, but within **60 points**. So **2 columns** are crossed off the dock's "
            "sheet, of the 12 that destroy it. It still has 3 A/A dice.",
            play=((32,),),
            expect=(("damage", 2),),
            dice_note="This 32 is the one toss that the report records.",
        ),
        ExampleStep(
            "The report's second slip",
            "The report values a marker at *20* points, yet makes 60 of these six. At 20 they would be 120, and the "
            "32 would have crossed off 3 columns, not 2. So we use **10**, and offer 20 as an option.\n\nThe real "
            "battle stopped after Turn #7, with 9 of the 12 columns gone. Take over, and see if you can do better.",
        ),
    ),
)
