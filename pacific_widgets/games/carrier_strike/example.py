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
            "their first move. A 1 or 2 would have left them climbing, at 6.\n\nA fighter flies 6 inches straight, "
            "may turn once, and must fly the rest. It can fire at a plane within 4 inches of any point of that path.",
            play=("done", (6,), "fly first 6 -6"),
            expect=(("altitude", "above"), ("full_move", 18)),
            exercise=Exercise(
                ExerciseKind.PREDICT,
                "Z3 passes beside A2. It adds 3 to its die, and an American adds 2. What happens?",
                "guns",
            ),
        ),
        ExampleStep(
            "A shot from the side",
            "3 + 3 against 4 + 2 is **6 against 6**, and a tie does nothing. Of the 36 rolls, 15 miss like this, 15 "
            "damage the engine and 6 destroy the plane.",
            play=("fire z3 a2", (3,), (4,)),
            expect=(("guns", "miss"),),
            exercise=Exercise(
                ExerciseKind.ORDER,
                "Z2 has a choice of targets. Which shot is likelier to do harm?",
                choices=("fire z2 d1", "fire z2 a2"),
                aim=("damaged", "destroyed"),
            ),
        ),
        ExampleStep(
            "Two shots from behind",
            "From the pink wedge behind its target it adds 1 more, even in passing, so it is **6 against 5**. D1's "
            "engine is **damaged**: it flies 2 "
            "inches less, and any further hit destroys it.\n\nZ1 is behind D2 and rolls a 6. **10 against 5** is "
            "double, which destroys a plane outright.",
            play=("fire z2 d1", (2,), (3,), "fire z1 d2", (6,), (3,)),
            expect=(("behind", "damaged"), ("behind", "destroyed")),
            predict="The Zeros now face away from the bombers. How much ground can they make up next turn?",
        ),
        ExampleStep(
            "The bombers fly on",
            "The Avengers fly 8 inches and the damaged Dauntless 6; after the first 3, each could have turned up to "
            "90°. Bombers have guns too, at an offense of 1, but "
            "these hold their fire. The Wildcats must go for the nearest Zero, and wheel round.\n\nThe Zeros make up "
            "**nothing**: 6 inches on, an about-turn, and 6 inches back. A head-on pass costs a whole move.",
            play=("fly bombers", "hold all", "fly able 6 135", "fly first 6 180"),
            expect=(("damaged_move", 6), ("fighter_turn", 12), ("fighter_turn", 12)),
            exercise=Exercise(ExerciseKind.PREDICT, "A Wildcat adds 3, and a Zero only 1. What happens to Z1?", "guns"),
        ),
        ExampleStep(
            "The escort strikes",
            "Twice as likely: 12 rolls in 36 against 6, before any tail bonus. W1 shoots down Z1, and W2 Z3.\n\n"
            "The bombers have crossed the outer ring, 12 inches from the carrier.",
            play=("fly bombers", "fly able", "fire w1 z1", (5,), (3,), "fire w2 z3", (4,), (2,)),
            expect=(("guns", "destroyed"), ("guns", "destroyed")),
            predict="The carrier's guns have a fighter's offense. Do they fire at one bomber, or at all three?",
        ),
        ExampleStep(
            "Flak",
            "At **every** enemy within 12 inches, once a turn. D1 is missed, 5 against 7. A1 is not: **8 against 4** "
            "is double. A2 is missed, 6 against 6.",
            play=((2,), (5,), (5,), (2,), (3,), (4,)),
            expect=(("flak", "miss"), ("flak", "destroyed"), ("flak", "miss")),
            predict="A torpedo is released within 6 inches. The carrier adds 1 to its die; what does an Avenger add?",
        ),
        ExampleStep(
            "A torpedo",
            "Nothing, for American torpedoes were unreliable; a Kate would add 1. An Avenger hits on only 10 rolls "
            "in 36, and this is one of them. 5 + 0 against 3 + 1 is **one hit**.",
            play=("fly z2", "fly bombers", "release a2", (5,), (3,)),
            expect=(("torpedo", 1),),
            predict="D1 must pass right over the deck, and is a move short. What must it live through first?",
        ),
        ExampleStep(
            "The gauntlet",
            "A second round of flak, and the last Zero, which has caught up. Any hit would finish a damaged plane. "
            "The flak misses both bombers, and Z2's 1 + 4 does not beat 4 + 2.\n\nW2 had too little room to turn. It "
            "has flown off the table, and is out of this strike.",
            play=("fly w1 6 -150", "fly w2", (1,), (3,), (2,), (6,), "fly z2 6 40", "fire z2 d1", (1,), (4,)),
            expect=(("flak", "miss"), ("flak", "miss"), ("behind", "miss")),
            exercise=Exercise(ExerciseKind.PREDICT, "Bomber and carrier each add 1. How many hits?", "bomb"),
        ),
        ExampleStep(
            "A bomb",
            "Only a doubled total, which is **two hits**: 6 rolls in 36. Damage does not spoil a bomber's aim, and "
            "5 + 1 against 2 + 1 is just double. With the torpedo that makes three, and the carrier is **sunk**.",
            play=("fly d1", "release d1", (5,), (2,)),
            expect=(("bomb", 2), ("bomb", "sunk")),
        ),
        ExampleStep(
            "Now defend your own",
            "No loaded bomber is left, so the strike ends with this turn's flak. It is a major victory only if the "
            "American carrier survives the reply.\n\nChoose a side and **take over from here**.",
            play=("fly a2", "hold all", "fly w1 6 8", (1,), (6,)),
            expect=(("flak", "miss"), ("strike_ends", 3)),
        ),
    ),
)
