"""The rules and rulings of Pacific Carrier Strike, as players read them. Their numbers are figures.toml's."""

from ...engine.rulebook import Provenance, Rule
from .rules.figures import FIGURES

SOURCE, HOUSE = Provenance.SOURCE, Provenance.HOUSE

STRIKES = Rule(
    "strikes",
    "Two strikes",
    "Each side strikes the other's carrier once, with its bombers and six escorts, against a combat air patrol (CAP) "
    "of six fighters. Each side rolls a die, and the higher strikes first.",
    SOURCE,
)
FORCES = Rule(
    "forces",
    "The forces",
    "The USA has 6 Wildcats, 4 Dauntlesses and 4 Avengers. Japan has 6 Zeros, 6 Vals and 3 Kates. The author meant "
    "Japan's extra plane, and the Avengers' poor torpedoes, to offset the Americans' better defense.",
    SOURCE,
)
EXTRA_PLANE = Rule(
    "extra_plane",
    "Without the extra plane",
    "With the option extra_japanese_plane off, Japan leaves out bombers from its largest formation until it has no "
    "more than the USA: one Val, in the author's battle. A scenario that places its planes, or has no American "
    "bomber, keeps them all.",
    HOUSE,
    gap="The source does not say which of Japan's nine bombers is the extra one.",
)
TIED_START = Rule(
    "tied_start", "A tie for the first strike", "Roll again.", HOUSE, gap="The source does not cover a tie."
)
TABLE = Rule(
    "table",
    "The table",
    "It is 72 by 36 inches. The 2 by 10 inch carrier lies along the middle of one short edge, and ranges to it are "
    "to its nearest side. A plane is a point, and planes may pass over or stop on one another.",
    HOUSE,
    gap="The source gives no size for the table, and its Figure 1 is lost.",
)
FRESH_FIGHTERS = Rule(
    "fresh_fighters",
    "Escort and CAP",
    "A side's six fighters are its escort in one strike and its CAP in the other, and start each one fresh. With "
    "the option losses_carry_over, losses and damage stand.",
    HOUSE,
    gap="The source lists six fighters a side, but gives each side both an escort and a CAP of six.",
)
PLACEMENT = Rule(
    "placement",
    "Placement",
    "The attackers set up in any formation within 12 inches of the edge opposite the carrier. The CAP then sets up "
    "within 12 inches of the carrier's edge.",
    SOURCE,
)
ELEMENTS = Rule(
    "elements",
    "Sections and shotai",
    "American fighters set up in sections of two, and Japanese in shotai of three. They may split up once play begins.",
    SOURCE,
)
FORMATION = Rule(
    "formation",
    "Flying as one",
    "A section or shotai sets up on one heading, within 6 inches of its leader. Planes of one formation that share a "
    "heading, within 12 inches of their leader, can take one order. Each flies "
    "the same leg and turn, and then the rest of its own move. All the bombers can do so too, unless house "
    "values give them different turns.",
    HOUSE,
    gap="The source does not say how close a formation keeps, or how it turns.",
)
ALTITUDE = Rule(
    "altitude",
    "Altitude",
    "Roll for each section or shotai. On 1-2 it is below the bombers and climbs, which takes 6 inches off its first "
    "move. On 3-4 it is level. On 5-6 it is above and dives, which adds 6. Later moves are not affected.",
    SOURCE,
)
TURN_ORDER = Rule(
    "turn_order",
    "The turn",
    "The CAP flies, then the attackers, and then the carrier's guns fire at planes where they have ended.",
    HOUSE,
    gap="The source says only that the CAP moves first.",
)
FULL_MOVE = Rule(
    "full_move",
    "The whole move",
    "A fighter flies 12 inches and a bomber 8, or 2 fewer with a damaged engine. A plane cannot fly less.",
    SOURCE,
)
FIGHTER_TURN = Rule(
    "fighter_turn", "A fighter's turn", "A fighter flies 6 inches straight before it turns, by any angle.", SOURCE
)
BOMBER_TURN = Rule(
    "bomber_turn", "A bomber's turn", "A bomber flies 3 inches straight before it turns, by 90 degrees at most.", SOURCE
)
ONE_TURN = Rule(
    "one_turn",
    "One turn a move",
    "A plane turns once, at any point from the end of its compulsory straight leg to the end of its move.",
    HOUSE,
    gap="The source does not say how often or how late a plane may turn. Its swivel ruler has one joint.",
)
DAMAGED_MOVE = Rule(
    "damaged_move",
    "Flying with damage",
    "The 2 inches come off the part after the turn: a damaged fighter still flies 6 straight. Damage taken during "
    "a plane's own move slows it from the next.",
    HOUSE,
    gap="The source takes them from a fighter's 'final movement'. It slows a bomber for each point of damage, but a "
    "second point destroys the plane.",
)
LEAVING = Rule(
    "leaving",
    "Leaving the table",
    "A plane that crosses an edge is out of this strike. It may still attack from the part of its path on the table.",
    HOUSE,
    gap="The source does not cover the table's edges.",
)
PRIORITIES = Rule(
    "priorities",
    "Whom fighters go for",
    "Escorts go for the nearest CAP fighter. The CAP goes for the bombers, but may turn on an escort that is nearer. "
    "The autopilot and the normal computer fly by this.",
    SOURCE,
)
INTERCEPT = Rule(
    "intercept",
    "Escorts must intercept",
    "An escort must bring the nearest CAP fighter into range if it can. If it cannot, it must end within 2 inches of "
    "as near as it could get. Wingmen may follow their leader instead. With the option free_escorts, "
    "escorts fly as they like.",
    HOUSE,
    gap="The source has escorts intercept 'automatically', and does not say how exactly.",
)
BREAKING_AWAY = Rule(
    "breaking_away",
    "When the CAP may dogfight",
    "A CAP fighter may fire at an escort only if that escort is nearer than every loaded bomber, measured from where "
    "the fighter began its move. It chooses its own course. With the option free_cap it may fire at any escort.",
    HOUSE,
    gap="The source lets the CAP break away only for escorts that are closer than the bombers. It does not say when "
    "to measure, or whether a bomber counts once it has released.",
)
GUNS = Rule(
    "guns",
    "Attacking a plane",
    "Once in its move, a plane may fire at an enemy within 4 inches, and then flies on. A fighter's offense is 3 and "
    "a bomber's 1, with 1 more from directly behind. An American plane's defense is 2 and a Japanese plane's 1.",
    SOURCE,
)
ARC = Rule(
    "arc",
    "Where a plane fires from",
    "A fighter's guns are fixed: its target must be within 45 degrees of its nose. A bomber has a gunner, and fires "
    "all round, as a fighter does with the option forward_guns off. A plane fires from any point of its path, and the "
    "table picks the best unless the order names one. A bomber cannot both fire and release its load in one move.",
    HOUSE,
    gap="The source gives no firing arc, and allows one attack a move.",
)
BEHIND = Rule(
    "behind",
    "Directly behind",
    "The firer is within 15 degrees of the line through the target's tail, and heading within 90 degrees of the "
    "target's course, so a head-on pass earns nothing. With the option stern_attacks_only off, a plane that fires all "
    "round may be on any heading.",
    HOUSE,
    gap="The source does not define it.",
)
AIR_RESULT = Rule(
    "air_result",
    "Damage to a plane",
    "Each side rolls a die; the attacker adds offense and the defender defense. A higher total for the attacker "
    "damages the engine, or destroys a plane that is damaged already. A doubled total destroys it outright.",
    SOURCE,
)
DOUBLED = Rule(
    "doubled",
    "Doubled",
    "The attacker's total is at least twice the defender's.",
    HOUSE,
    gap="The source speaks of the score in one place and of the die roll in another.",
)
FLAK = Rule(
    "flak",
    "Flak",
    "Once a turn the carrier fires at each enemy plane within 12 inches, with an offense of 3. A bomber that "
    "survives goes on with its run on its next turn.",
    SOURCE,
)
FLAK_FIRST = Rule(
    "flak_first",
    "Flak before the release",
    "A bomber must end a turn under the flak, and survive it, before it may release on a later turn. With the option "
    "release_at_once, or a house flak range shorter than its speed or its release range, it faces its first flak just "
    "before it releases, as the carrier's shot at it for that turn. With the option strict_turn_order it need face "
    "none.",
    HOUSE,
    gap="The source has a bomber that survives the flak go on in its next turn. It does not say what becomes of a "
    "torpedo plane that flies from out of the flak to release range in one move; we make it wait too.",
)
BOMB = Rule(
    "bomb",
    "Bombing",
    "A dive bomber attacks from over the carrier, damaged or not. Each side rolls a die and adds 1. A higher total "
    "for the bomber is one hit, and a doubled total two. Three hits sink a carrier.",
    SOURCE,
)
OVER_THE_CARRIER = Rule(
    "over_the_carrier",
    "Over the carrier",
    "It is enough that the bomber's path touches the carrier's rectangle.",
    HOUSE,
    gap="A plane must fly its whole move, so it could seldom stop on a deck 2 inches wide.",
)
TORPEDO = Rule(
    "torpedo",
    "Torpedoes",
    "A torpedo is released within 6 inches of the carrier, and is resolved as a bomb. American torpedoes are "
    "unreliable, so an Avenger adds 0 where a Kate adds 1.",
    SOURCE,
)
TIED_RUN = Rule(
    "tied_run",
    "A tied bomb or torpedo roll",
    "It misses, as in air combat.",
    HOUSE,
    gap="The source covers only a higher and a lower total.",
)
ONE_LOAD = Rule(
    "one_load",
    "One load",
    "A bomber attacks the carrier once. It then flies on, and can be shot at until the strike ends.",
    HOUSE,
    gap="The source does not say how many bombs a plane carries.",
)
STRIKE_ENDS = Rule(
    "strike_ends",
    "The end of a strike",
    "A strike ends as soon as no loaded bomber is left, or at the turn limit. Bombing and flak go on after the "
    "third hit, since hits decide a minor victory. The second strike flies even if its carrier has sunk. Two options, "
    "both off unless you choose them, have the last turn flown out: finish_last_turn and, in the first strike, "
    "losses_carry_over.",
    HOUSE,
    gap="The source does not say when a phase ends.",
)
VICTORY = Rule(
    "victory",
    "Victory",
    "Sinking the enemy's carrier while yours floats is a major victory. Otherwise more hits make a minor victory.",
    SOURCE,
)
DRAW = Rule("draw", "Equal hits", "The game is a draw.", HOUSE, gap="The source does not cover equal hits.")
HOUSE_VALUES = Rule(
    "house_values",
    "House values",
    "The option `corrections`, or the scenario itself, can replace any of the figures that are listed next. The "
    "log then opens with the changes. A figure that is quoted in a rule's wording is the usual one.",
    HOUSE,
)

RULES = (*(rule for rule in tuple(globals().values()) if isinstance(rule, Rule)), *FIGURES.rules())
