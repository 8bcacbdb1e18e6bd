"""Walker's armour example. Its dice and results are his, except where a step says otherwise."""

from ...engine.examples import Among, Example, ExampleStep, Exercise, ExerciseKind
from .infantry_example import SPLIT

_FIGHT = (6.0, 3.0, 18.5, 13.4)

SHERMAN_AMBUSH = Example(
    "sherman_ambush",
    "The Sherman ambush",
    "sherman_ambush",
    (
        ExampleStep(
            "The situation",
            "Two Shermans roll into an anti-tank gun, two squads and a Type 97. Lt Leckie watches from K2 with a 105mm "
            "battery on call. It is the middle of a turn, and Japan's impulse.\n\nWalker names few of the hexes, so we "
            "placed the rest to give his ranges. A tank's pointer shows its facing.",
            exercise=Exercise(
                ExerciseKind.PREDICT,
                "The gun needs 7 or less, with no modifiers. Does it miss, or hit the hull or the turret?",
                "ordnance",
            ),
            look_at=_FIGHT,
        ),
        ExampleStep(
            "The gun fires",
            "It hits 58% of the time, and rolls **7**: a hit, and on the hull because 7 is odd.\n\nPenetration 3 and "
            "a roll of 2 make **5**. Front armour 4 and a roll of 3 make **7**. The shot bounces.",
            play=("fire gun at sherman1", (3, 4), (2,), (3,)),
            expect=(("ordnance", "hull"), ("penetration", 5), ("penetration", 7)),
            dice_note=SPLIT,
            predict="The crew must still take a Morale Check. How might the size of the bounce matter?",
            look_at=_FIGHT,
        ),
        ExampleStep(
            "The crew keeps its nerve",
            "The shot fell short by 2, which comes off the roll: 7 becomes **5**, a pass.\n\nThe gun is marked Fired, "
            "and has **acquired** the tank: its next shot is at -1, unless either of them moves.",
            play=((2, 5),),
            expect=(("morale_check", "passes"), ("acquisition", -1)),
            dice_note=SPLIT,
            predict="Leckie (leadership 1) calls on K5. The drift is the white die less leadership, halved. What does "
            "a 3 do?",
            look_at=_FIGHT,
        ),
        ExampleStep(
            "A spotting round",
            "3 less 1, halved, is **one hex**. The coloured die shows 1, for **north**, so the round lands in **K4**.",
            play=("artillery leckie at k5", (3,), (1,)),
            expect=(("drift", None), ("drift", 1), ("drift", "north"), ("drift", "K4")),
            exercise=Exercise(
                ExerciseKind.CLICK,
                "Leckie may shift the barrage by one hex. Click every hex on which he may centre it.",
                order="barrage {}",
                among=Among.PLACES,
            ),
            look_at=_FIGHT,
        ),
        ExampleStep(
            "Fire for Effect",
            "He shifts it back to **K5**. Each occupied hex is attacked as by direct fire, with 5 firepower.\n\nOn "
            "the gun it rolls 6, for **11**, against **2**. The gun checks at +9 and rolls 5, for **14**: twice its "
            "morale. It is **eliminated**, and its acquisition goes too.",
            play=("barrage k5", (6,), (2,), (5,)),
            expect=(("direct_fire", 11), ("defence", 9), ("damage_check", "eliminated")),
            look_at=_FIGHT,
        ),
        ExampleStep(
            "Shells on Kusanagi",
            "In J6 **Kusanagi is unhurt, and his squad is reduced**. Leckie is marked Ops Complete, and the barrage "
            "stays for the rest of the turn.",
            play=((1,), (2,), (1,), (4,)),
            expect=(("damage_check", "unharmed"), ("damage_check", "reduced")),
            dice_note="Walker gives only these results. The four dice are ours.",
            exercise=Exercise(
                ExerciseKind.PREDICT,
                "Squad Y, with morale 5, is in light jungle. It must pass a Morale Check to rush Sherman1. Does it?",
                "morale_check",
            ),
            look_at=_FIGHT,
        ),
        ExampleStep(
            "Close assault",
            "Coming from cover takes off 2, so the 7 is a **5** and Y goes in. It rolls 4 and adds 1 firepower, for "
            "**5**. The tank rolls 2 and adds its *lowest* armour, 2, for **4**.\n\nThe Sherman is **destroyed** with "
            "its crew. Y stays by the wreck under a Melee marker.",
            play=("close_assault y at sherman1", (1, 6), (4,), (2,)),
            expect=(("morale_check", "passes"), ("assault_details", 5), ("close_assault", "tank destroyed")),
            dice_note=SPLIT,
            predict="Can squad A's rifles do anything to the Type 97?",
            look_at=_FIGHT,
        ),
        ExampleStep(
            "Rifles against an open tank",
            "Only because its hatch is open. A rolls 2, for **4**. The tank rolls 3 and adds its lowest armour, 0, for "
            "**3**. It checks at +1, rolls 4, and **passes**.",
            play=("fire a at l4", (2,), (3,), (4,)),
            expect=(("direct_fire", 4), ("defence", 1), ("damage_check", "unharmed")),
            predict="The Type 97 must cross the barrage to reach Sherman2. What should it do first?",
            look_at=_FIGHT,
        ),
        ExampleStep(
            "Through the barrage",
            "It **buttons up**, so the shells cannot touch it, and makes an **Assault Move** by L5 to K4.\n\nThere Sgt "
            "Dredd, in Sherman2, has a line on it at five hexes.",
            play=("button type97", "assault type97 to l5 k4 j5 i5"),
            exercise=Exercise(
                ExerciseKind.PREDICT,
                "Dredd needs 8. The target moves, his hatch is open, and two hexes degrade. What does his shot do?",
                "ordnance",
            ),
            look_at=_FIGHT,
        ),
        ExampleStep(
            "Dredd misses",
            "He has +1 for movement and +2 for the wreck and the barrage in J5, then -1 for his open hatch and -1 for "
            "himself. His 8 becomes **9**, a miss, and he is marked Fired.",
            play=("fire sherman2 at type97", (3, 5)),
            expect=(("ordnance", "miss"),),
            dice_note=SPLIT,
            look_at=_FIGHT,
        ),
        ExampleStep(
            "The Type 97 drives on",
            "It goes on by J5 to **I5**, clear of the shelling. That is 4 MP, half of its allowance, so it may still "
            "fire.",
            play=("on", "done"),
            predict="It needs 7, with +2 for the Assault Move and +1 for the wreck. What must the dice show?",
            look_at=_FIGHT,
        ),
        ExampleStep(
            "A hit on the turret",
            "It needs 4 or less, one chance in six, and rolls **4**. An even roll of 4 or more strikes the "
            "**turret**.\n\nWalker's text applies that test to the To Hit number, but that is 7 here. Only the dice "
            "themselves are even.",
            play=("fire type97 at sherman2", (1, 3)),
            expect=(("ordnance", "turret"),),
            dice_note=SPLIT,
            predict="Penetration 3 meets armour 4, and each adds a die. How often does the shell get through?",
            look_at=_FIGHT,
        ),
        ExampleStep(
            "The second Sherman burns",
            "Only 28% of the time, but a 5 makes **8**, and the Sherman's 3 makes **7**. It is destroyed, and a roll "
            "of **3** kills its crew.\n\nThat is the end of the example. Take over at any earlier step, and see "
            "whether Dredd does better by holding his fire.",
            play=((5,), (3,), (3,)),
            expect=(("penetration", 8), ("penetration", 7), ("crew", "lost")),
            look_at=_FIGHT,
        ),
    ),
)
