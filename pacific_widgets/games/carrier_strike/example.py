"""A strike from first roll to last bomb. The source has no example; each expected result is worked from its rules."""

from ...engine.examples import Example, ExampleStep, Exercise, ExerciseKind

BOMB_RUN = Example(
    "carrier_strike_bomb_run",
    "A bomb run",
    "bomb_run",
    (
        ExampleStep(
            "Who strikes first",
            "Each side strikes the other's carrier once, and the higher die goes first. Two Dauntless dive bombers "
            "(**D**) and two Avenger torpedo planes (**A**) come in from the east, with two Wildcats (**W**). Three "
            "Zeros (**Z**) are the CAP, the combat air patrol.\n\nA yellow load means a bomber that has yet to attack.",
            play=((5,), (2,), "done", (3,)),
            expect=(("strikes", "usa"), ("altitude", "level")),
            dice_note="Mike Crane gives no example. This half-size table, the moves and the dice are all ours.",
            predict="A Zero flies 12 inches, and the Dauntlesses are 12 away. Can it get behind them at once?",
        ),
        ExampleStep(
            "A dive from above",
            "With height, it can. The Zeros roll a 6, so they start **above** the bombers and dive **18 inches** on "
            "their first move. A 1 or 2 would have left them climbing, at 6.\n\nA fighter flies 6 inches or more "
            "straight, may turn once, and must fly the rest. From any point of that path it can fire at a plane that "
            "is ahead of it and within 4 inches. These fly 16, and swing in behind the Dauntlesses.",
            play=("done", (6,), "fly first 16 -140"),
            expect=(("altitude", "above"), ("full_move", 18)),
            exercise=Exercise(
                ExerciseKind.PREDICT,
                "Z3 meets A2 head-on. It adds 3 to its die, and an American adds 2. What happens?",
                "guns",
            ),
        ),
        ExampleStep(
            "A head-on shot",
            "3 + 3 against 4 + 2 is **6 against 6**, and a tie does nothing. Of the 36 rolls, 15 miss like this, 15 "
            "damage the engine and 6 destroy the plane.",
            play=("fire z3 a2", (3,), (4,)),
            expect=(("guns", "miss"),),
            exercise=Exercise(
                ExerciseKind.ORDER,
                "Z2 has a choice of targets. Which shot is likelier to do harm?",
                choices=("fire z2 d1", "fire z2 a1"),
                aim=("damaged", "destroyed"),
            ),
        ),
        ExampleStep(
            "Two shots from behind",
            "In the pink wedge behind its target, and flying the same way, it adds 1 more, so it is **6 against 5**. "
            "D1's engine is **damaged**: it flies 2 inches less, and any further hit destroys it.\n\nZ1 is behind D2 "
            "and rolls a 6. **10 against 5** is double, which destroys a plane outright.",
            play=("fire z2 d1", (2,), (3,), "fire z1 d2", (6,), (3,)),
            expect=(("behind", "damaged"), ("behind", "destroyed")),
            predict="Now the Americans fly. May the Wildcats stay beside their bombers?",
        ),
        ExampleStep(
            "The bombers fly on",
            "No: an escort must go for the nearest of the CAP, so the Wildcats wheel round.\n\nThe Avengers fly 8 "
            "inches and the damaged Dauntless 6; after the first 3, each could have turned up to 90°. Bombers have "
            "guns too, which fire all round at an offense of 1, but these hold their fire.",
            play=("fly bombers", "hold all", "fly able 6 135"),
            expect=(("damaged_move", 6), ("fighter_turn", 12)),
            exercise=Exercise(ExerciseKind.PREDICT, "A Wildcat adds 3, and a Zero only 1. What happens to Z2?", "guns"),
        ),
        ExampleStep(
            "The escort strikes",
            "W2 shoots it down. That is twice as likely for a Zero as for an American: 12 rolls in 36 against 6.\n\n"
            "Next turn the other Zeros both miss A2 from the side, and the Wildcats come round and shoot them down "
            "too. The bombers have crossed the outer ring, 12 inches from the carrier.",
            play=(
                *("fire w2 z2", (5,), (3,)),
                *("fly first 6 -110", "fire z1 a2", (1,), (4,), "fire z3 a2", (2,), (5,)),
                *("fly bombers", "hold all"),
                *("fly able 6 -135", "fire w1 z1", (5,), (3,), "fire w2 z3", (4,), (2,)),
            ),
            expect=(
                ("guns", "destroyed"),
                *(("guns", "miss"), ("guns", "miss")),
                *(("guns", "destroyed"), ("guns", "destroyed")),
            ),
            predict="The carrier's guns have a fighter's offense. Do they fire at one bomber, or at all three?",
        ),
        ExampleStep(
            "Flak",
            "At **every** enemy within 12 inches, once a turn. D1 is missed, 5 against 7. A1 is not: **8 against 4** "
            "is double. A2 is missed, 6 against 6.\n\nOnly a bomber that has come through flak may release, and not "
            "until its next turn.",
            play=((2,), (5,), (5,), (2,), (3,), (4,)),
            expect=(("flak", "miss"), ("flak", "destroyed"), ("flak", "miss")),
            predict="A torpedo is released within 6 inches. The carrier adds 1 to its die; what does an Avenger add?",
        ),
        ExampleStep(
            "A torpedo",
            "Nothing, for American torpedoes were unreliable; a Kate would add 1. An Avenger hits on only 10 rolls "
            "in 36, and this is one of them. 5 + 0 against 3 + 1 is **one hit**.",
            play=("fly bombers", "release a2", (5,), (3,)),
            expect=(("torpedo", 1),),
            predict="D1 must pass right over the deck, and is a move short. What must it live through first?",
        ),
        ExampleStep(
            "The gauntlet",
            "A second round of flak, and any hit would finish a damaged plane. The carrier misses both bombers.\n\n"
            "The Wildcats have no Zero left to chase, and turn away from its guns.",
            play=("fly able 6 180", (1,), (3,), (2,), (6,)),
            expect=(("flak", "miss"), ("flak", "miss")),
            exercise=Exercise(ExerciseKind.PREDICT, "Bomber and carrier each add 1. How many hits?", "bomb"),
        ),
        ExampleStep(
            "A bomb",
            "Only a doubled total, which is **two hits**: 6 rolls in 36. Damage does not spoil a bomber's aim, and "
            "5 + 1 against 2 + 1 is just double. With the torpedo that makes three, and the carrier is **sunk**.",
            play=("fly d1", "release d1", (5,), (2,)),
            expect=(("bomb", 2), ("bomb", "sunk"), ("strike_ends", 3)),
        ),
        ExampleStep(
            "Now defend your own",
            "No loaded bomber is left, so the strike is over. It is a major victory only if the "
            "American carrier survives the reply.\n\nChoose a side and **take over from here**.",
        ),
    ),
)
