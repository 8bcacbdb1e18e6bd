"""Walker's infantry example. Its dice and results are his; where he gives the total of two dice, we split it."""

from ...engine.examples import Among, Example, ExampleStep, Exercise, ExerciseKind

SPLIT = "Walker gives the total of each pair of dice; the two faces are ours."
_FIGHT = (7.0, 5.2, 17.0, 14.6)

STRYKER_FIREFIGHT = Example(
    "stryker_firefight",
    "The Stryker firefight",
    "stryker_firefight",
    (
        ExampleStep(
            "The situation",
            "Three Japanese squads and Sgt Hiro face four Marine squads and Sgt Stryker. A counter reads "
            "**firepower-range-movement**, with morale in the circle. Point at a stack to fan it out.\n\nThe Marines "
            "lie in tall kunai grass, so they are not yet *spotted*. The map is ours, drawn to fit Walker's text.",
            predict="Each side rolls a die for the initiative. Who should have it if they tie?",
        ),
        ExampleStep(
            "Initiative",
            "Japan rolls **4** and the Marines **3**, so Japan goes first. A tie would have left it with whoever had "
            "it last turn.\n\nNobody is Shaken, so the Rally Phase passes.",
            play=((4,), (3,)),
            expect=(("initiative", "japan"),),
            look_at=_FIGHT,
        ),
        ExampleStep(
            "A Low Crawl",
            "Squad X **crawls from H5 to H6**. Being next to them, it now spots H7 and I6. (The text says I8, a slip: "
            "no unit is there.)\n\nPlay stops at once, because the Marines may take **opportunity fire**.",
            play=("crawl x to h6",),
            exercise=Exercise(
                ExerciseKind.PREDICT,
                "Squad A has 2 firepower, and X is adjacent but crawling. What is A's total?",
                "direct_fire",
            ),
            look_at=_FIGHT,
        ),
        ExampleStep(
            "Opportunity fire",
            "A adds **4**: 2 firepower and 2 for an adjacent target. An upright mover would have given 1 more. A rolls "
            "3, for **7**.\n\nX rolls **5**, and open ground adds nothing. The difference makes a **Damage Check +2**.",
            play=("fire a at h6", (3,), (5,)),
            expect=(("direct_fire", 7), ("defence", 2)),
            exercise=Exercise(
                ExerciseKind.PREDICT, "X has morale 5, and adds the 2. What happens to it?", "damage_check"
            ),
            look_at=_FIGHT,
        ),
        ExampleStep(
            "A Damage Check",
            "Only 1 to 3 would pass. X rolls 4, for **6**. A Japanese squad never Shakes: it loses a step, and X is "
            "now a **half-squad**.\n\nX is marked Low Crawl, and A Fired. Hiro could act in the same impulse, but "
            "waits.",
            play=((4,), "done"),
            expect=(("damage_check", "reduced"),),
            predict="B has 2 firepower and a machine gun worth 2. If it charges X, with 1, what are the odds?",
            look_at=_FIGHT,
        ),
        ExampleStep(
            "Melee",
            "Opportunity fire cost the Marines nothing, so it is their impulse. B moves in at **4-1**, needs 4, and "
            "rolls **5**.\n\nX strikes back before it falls. 1-4 is read as **1-3**, which needs 11; it rolls **9**.",
            play=("move b to h6", (2, 3), (4, 5)),
            expect=(("melee_round", "eliminated"), ("melee_round", "survives")),
            dice_note="Walker gives the 2 and the 3, and the total of 9.",
            exercise=Exercise(
                ExerciseKind.CLICK,
                "Squad Y wants to fire. Click every hex that it may fire on, as things stand.",
                order="fire y at {}",
                among=Among.PLACES,
            ),
            look_at=_FIGHT,
        ),
        ExampleStep(
            "Spotting",
            "J6 has not been spotted. Kunai is blocking terrain, so Y needs **2 or less**, and rolls "
            "**2**.\n\nSpotting does not use up the impulse, and a successful spotter may fire at once.",
            play=("spot y at j6", (2,)),
            expect=(("spotting", "spotted"),),
            predict="Y has 1 firepower and a machine gun worth 1. Does kunai protect the Marines?",
            look_at=_FIGHT,
        ),
        ExampleStep(
            "Fire on Stryker's stack",
            "Kunai hides, but stops no bullet: its Target Modifier is 0. Y rolls 5, for **7**, and the Marines roll "
            "**2**. Everyone in J6 must take a **Damage Check +5**.",
            play=("fire y at j6", (5,), (2,)),
            expect=(("direct_fire", 7), ("defence", 5)),
            predict="Stryker has morale 6 and leadership 2. Why does it matter that he rolls first?",
            look_at=_FIGHT,
        ),
        ExampleStep(
            "The leader checks first",
            "Stryker rolls 1, for **6**, and equalling morale passes. A squad's 1 might have made a Hero, but not a "
            "leader's.\n\nHe now takes 2 off his men's checks. C rolls 3, for **6**, and passes. D rolls 4, for **7**, "
            "and is **Shaken**.",
            play=((1,), (3,), (4,)),
            expect=(("damage_check", "unharmed"), ("damage_check", "unharmed"), ("damage_check", "shaken")),
            predict="Stryker's stack fires back at Y. Must it spot first? What does it add to its die?",
            look_at=_FIGHT,
        ),
        ExampleStep(
            "Return fire",
            "Y gave itself away by firing. Shaken D cannot shoot, so the Marines have C's 2 and Stryker's 2; a roll "
            "of 2 makes **6**. Y rolls **5**, and brush adds nothing.\n\nY checks at **+1**, rolls 4, and **passes**. "
            "J6 is marked Fired, which replaces its Spotted marker.",
            play=("fire stryker c at i4", (2,), (5,), (4,)),
            expect=(("direct_fire", 6), ("defence", 1), ("damage_check", "unharmed")),
            predict="Hiro is about to charge. Z is with him, and Y is next to him. Who may go?",
            look_at=_FIGHT,
        ),
        ExampleStep(
            "Banzai!",
            "Y has fired, so only **Z** goes with Hiro, through I5 and into J6. No Marine has a shot left to stop "
            "them.\n\nWalker's text starts them in I5. From there they would have spotted the Marines all along, so we "
            "start them one hex back.",
            play=("banzai hiro to j6",),
            predict="Z has 1 firepower, and 1 more for the charge. What does each side need, and who is likelier to "
            "get it?",
            look_at=_FIGHT,
        ),
        ExampleStep(
            "The charge is cut down",
            "D is Shaken and takes no part, so it is 2 against 2, and **1-1 needs 8**. Both sides roll 6. Hiro's "
            "leadership makes that **7**; Stryker's makes it **8**.\n\nZ is eliminated, and Hiro with it. Had the "
            "rolls gone the other way, Stryker and D would have been lost with C.",
            play=((2, 4), (3, 3)),
            expect=(("melee_round", "survives"), ("melee_round", "eliminated")),
            dice_note=SPLIT,
            look_at=_FIGHT,
        ),
        ExampleStep(
            "The turn ends",
            "Nobody has anything left to do, and three passes end the turn. The Fired and Melee markers come "
            "off.\n\nOn turn 2 Japan rolls **3** and the Marines **5**.",
            play=("pass", (3,), (5,)),
            expect=(("initiative", "usa"),),
            exercise=Exercise(
                ExerciseKind.PREDICT,
                "D has morale 6, and Stryker, with leadership 2, is with it. Does it rally?",
                "rally",
            ),
            look_at=_FIGHT,
        ),
        ExampleStep(
            "Rally",
            "An **8**, less 2 for Stryker, is 6, and D **rallies**. Terrain with a positive Target Modifier would have "
            "taken off 2 more.\n\nFour squads and a leader now face one squad and its machine gun. Walker stops here, "
            "and invites you to play it out: **take over from here**.",
            play=((5, 3),),
            expect=(("rally", "rallies"),),
            dice_note=SPLIT,
        ),
    ),
)
