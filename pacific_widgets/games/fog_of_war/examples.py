"""Yorke's question about Guam, and his four scenarios off Japan. What happens is his; the numbers and dice are ours."""

from ...engine.examples import Among, Example, ExampleStep, Exercise, ExerciseKind

_OURS = "Yorke gives no dice, and names no more units than he needs. These are ours."
_FLIGHT = "move 2 fighters 1 strategic bomber from iwo_jima to korea via sz6"
_WITHDRAW = "move 1 cruiser 1 destroyer from sz6 to sz16"
_SITUATION = (
    "American ships have won SZ 6, and the USA holds Korea. Japan has no fleet left, but has **three fighters** at "
    "its air base. It is the American combat move."
)


def _example(name: str, title: str, scenario: str, *steps: ExampleStep) -> Example:
    return Example(f"fog_of_war_{name}", title, scenario, steps, view="all")


Q1 = _example(
    "q1",
    "A destroyer off Guam",
    "guam",
    ExampleStep(
        "Three boards",
        "Each side has a board of its own, and only the facilitator's is true. A **hollow** counter is a memory: both "
        "sides know the set-up, and nothing since.\n\nGuam has an air base but no planes.",
        predict="Japan's destroyer sails into SZ 21, off Guam. What will the American player be told?",
    ),
    ExampleStep(
        "A radar blip",
        "Only **radar blip in SZ 21**: no type and no number. Her board still shows the destroyer where it began. With "
        "no planes on Guam, she can do nothing about it.",
        play=("move 1 destroyer from sz16 to sz21", "done", "done"),
        expect=(("radar", "single"),),
    ),
    ExampleStep(
        "A fighter to Guam",
        "In her noncombat move she flies a fighter in from Wake. Japan's board shows nothing of it.",
        play=("done", "done", "move 1 fighter from wake to guam", "done"),
        predict="Japan leaves the destroyer just where it is. Is there a new blip?",
    ),
    ExampleStep(
        "Staying is attacking",
        "Yes. A ship that **stays** through its combat move is attacking the zone, so the blip comes again, and this "
        "time she has a fighter. Had the destroyer left, she would have heard nothing.",
        play=("done",),
        expect=(("radar", "single"),),
        exercise=Exercise(
            ExerciseKind.PREDICT, "She scrambles her fighter. How many hits does it score?", "combat", nth=2
        ),
    ),
    ExampleStep(
        "The scramble",
        "Four times in seven. Only now does each side see the other. The destroyer needs a 2 and misses; the fighter "
        "needs a 4, and sinks it. It then goes back to Guam.",
        play=("scramble 1 fighter from guam to sz21", (5,), (3,)),
        expect=(("scramble", 1), ("casualties", 1)),
        dice_note=_OURS,
    ),
)
A = _example(
    "scenario_a",
    "The ships leave, and the planes pass",
    "sz6",
    ExampleStep("Off Japan", _SITUATION, predict="The ships leave in the combat move. Does Japan get a blip?"),
    ExampleStep(
        "The ships slip away",
        "No. A ship that leaves gives no blip, so Japan's board still shows a fleet that has gone.",
        play=(_WITHDRAW, "done"),
        predict="In the noncombat move, three planes cross SZ 6 to Korea. Can Japan do anything?",
    ),
    ExampleStep(
        "A blip in the noncombat move",
        "It gets a single blip, and may scramble, because its fighters did not go up in the combat move. It cannot "
        "tell ships from planes.",
        play=(_FLIGHT, "done"),
        expect=(("radar", "single"),),
        exercise=Exercise(
            ExerciseKind.PREDICT,
            "Interceptors need a 2 or less. How many hits do the interceptors score?",
            "interception",
            nth=2,
        ),
    ),
    ExampleStep(
        "One round of interception",
        "Against passing aircraft there is **one round**, as in a bombing raid. Escorting fighters hit on a 1, "
        "interceptors on a 2, and bombers do not fire. An American fighter is lost, and the other two land in Korea.",
        play=("scramble 3 fighters from japan to sz6", (3, 4), (2, 3, 5), "lose 1 fighter"),
        expect=(("scramble", 3), ("interception", None), ("interception", 0), ("interception", 1)),
        dice_note=_OURS,
    ),
)
B = _example(
    "scenario_b",
    "Air and sea at once",
    "sz6",
    ExampleStep(
        "Off Japan",
        f"{_SITUATION}\n\nAs in Scenario A, the fleet slips away without a blip.",
        play=(_WITHDRAW, "done"),
        predict="The planes cross SZ 6 again, and a destroyer brings a full transport into it. One blip or two?",
    ),
    ExampleStep(
        "A multiple blip",
        "They are not attacking together, so Japan hears **multiple radar blip: air and sea**. The ships may enter, "
        "since no Japanese warship has been seen there this turn.",
        play=(_FLIGHT, "move 1 destroyer 1 transport from sz17 to sz6", "move 2 infantry from sz6 to korea", "done"),
        expect=(("radar", "multiple"),),
        predict="Japan has three fighters, and has seen neither force. How would you divide them?",
    ),
    ExampleStep(
        "Two defences",
        "Each fighter takes the air or the sea, never both, and **before** anything is shown. Japan sends one against "
        "the planes, and two against the ships. The interception draws no blood.",
        play=(
            "scramble 1 fighter from japan to sz6 against air",
            "scramble 2 fighters from japan to sz6 against sea",
            *((2, 3), (4,)),
        ),
        expect=(("scramble", 1), ("scramble", 2), ("interception", None), ("interception", 0), ("interception", 0)),
        dice_note=_OURS,
    ),
    ExampleStep(
        "The battle at sea",
        "This is an ordinary battle, and the passing planes take no part in it. The destroyer is sunk. The transport "
        "has lived through the round, and retreats with its troops still aboard.",
        play=((4,), (2, 6), "retreat to sz17"),
        expect=(("casualties", 1), ("retreat", "retreat")),
    ),
)
C = _example(
    "scenario_c",
    "Ships and planes together",
    "sz6",
    ExampleStep(
        "Off Japan", _SITUATION, predict="The ships stay, and the planes attack SZ 6 with them. What does Japan hear?"
    ),
    ExampleStep(
        "One blip",
        "They are **coordinated**, so they make a single blip. To Japan it looks just like one ship.",
        play=("move 2 fighters 1 strategic bomber from iwo_jima to sz6", "done"),
        expect=(("radar", "single"),),
        predict="Japan scrambles all three fighters. Whom do they fight?",
    ),
    ExampleStep(
        "A battle with both",
        "Two ships and three planes, in one battle. All three Japanese fighters fall, and take the destroyer with "
        "them.",
        play=("scramble 3 fighters from japan to sz6", (2,), (1, 3, 5), (6,), (3, 5, 6), "lose 1 destroyer"),
        expect=(("scramble", 3), ("casualties", 3), ("casualties", 1)),
        dice_note=_OURS,
    ),
    ExampleStep(
        "On to Korea",
        "The planes land in Korea in the noncombat move. An aircraft attacks only one space a turn, so it can protect "
        "ships only in the zone to which it was sent.",
        play=("move 2 fighters 1 strategic bomber from sz6 to korea",),
    ),
)
D = _example(
    "scenario_d",
    "The decoy",
    "sz6",
    ExampleStep("Off Japan", _SITUATION, predict="The cruiser leaves, and the destroyer stays by itself. Why?"),
    ExampleStep(
        "The bait",
        "To give a blip. Japan's board shows two ships there, and for all it knows there are now ten.",
        play=("move 1 cruiser from sz6 to sz16", "done"),
        expect=(("radar", "single"),),
        exercise=Exercise(
            ExerciseKind.PREDICT, "Japan sends all three fighters. How many hits do they score?", "combat", nth=2
        ),
    ),
    ExampleStep(
        "Japan takes it",
        "All three go up, and sink the destroyer.",
        play=("scramble 3 fighters from japan to sz6", (6,), (1, 4, 5)),
        expect=(("scramble", 3), ("casualties", 1)),
        dice_note=_OURS,
        predict="Now the planes cross SZ 6 to Korea. Does Japan get a blip, and can it answer?",
    ),
    ExampleStep(
        "Powerless",
        "It gets the blip, but its fighters cannot scramble **twice in a turn**. The planes pass untouched. A fighter "
        "held back the first time could have intercepted them.",
        play=(_FLIGHT, "done"),
        expect=(("radar", "single"),),
    ),
)
BASE_GAME = Example(
    "fog_of_war_base_game",
    "A turn of the base game",
    "coral_sea",
    (
        ExampleStep(
            "Buy",
            "A turn has six phases, and the first is buying. Japan spends its 14 IPCs on two infantry and a destroyer. "
            "They will not arrive until the **end** of the turn.",
            play=("buy 2 infantry 1 destroyer", "done"),
            expect=(("purchase", 3),),
            dice_note="This position, its moves and its dice are ours.",
            exercise=Exercise(
                ExerciseKind.CLICK,
                "Click every zone to which the submarine in SZ 31 could be sent.",
                order="move 1 submarine from sz31 to {}",
                among=Among.PLACES,
            ),
        ),
        ExampleStep(
            "The combat move",
            "An infantry and an artillery board at New Britain, and sail for the Solomons. A cruiser comes from Truk, "
            "whose naval base gives it a third move. All attacks are declared **before** any die is rolled.",
            play=(
                "move 1 infantry 1 artillery from new_britain to solomons",
                "move 1 cruiser from sz25 to sz30",
                "move 1 fighter from new_britain to solomons",
                "done",
            ),
            expect=(("assault", 2),),
            exercise=Exercise(
                ExerciseKind.PREDICT,
                "The artillery supports the infantry. How many hits do the attackers score?",
                "combat",
            ),
        ),
        ExampleStep(
            "A round of combat",
            "Beside the artillery, the infantry hits on **2** instead of 1. The cruiser misses, and so do they, but "
            "the "
            "fighter hits. The defender still **fires back**, and scores too.",
            play=((5,), (3, 6), (2,), (1,)),
            expect=(("bombardment", 0), ("combat", 1), ("casualties", 1), ("combat", 1)),
            predict="The owner chooses his losses. Only a land unit can take territory. Which would you give up?",
        ),
        ExampleStep(
            "Casualties",
            "The infantry is the cheapest. The artillery is left to take the islands, and with them 2 IPCs a turn.",
            play=("lose 1 infantry",),
            expect=(("capture", "japan"),),
            predict="The fighter has used 3 of its 5 moves. May it land on the Solomons?",
        ),
        ExampleStep(
            "The noncombat move",
            "No: planes land only where their side stood when the turn **began**, or on a carrier. With 2 moves left "
            "it cannot get home either, so the carrier sails to meet it. Its own planes fly along, one to the deck and "
            "one to New Britain.",
            play=(
                "move 1 carrier 1 destroyer 1 fighter from sz25 to sz30",
                "move 1 tactical bomber from sz25 to new_britain",
                "move 1 fighter from solomons to sz30",
                "done",
            ),
        ),
        ExampleStep(
            "Place and collect",
            "The factory at Truk builds three units a turn, with ships going to its zone. Japan then collects the "
            "value "
            "of its land: 14, and 2 more for the Solomons.\n\nIt is now the American turn. **Take over from here.**",
            play=("place 2 infantry in carolines", "place 1 destroyer in sz25"),
            expect=(("income", 16),),
        ),
    ),
    {"fog": False},
)
EXAMPLES = (BASE_GAME, Q1, A, B, C, D)
