"""The rules and rulings of the Truk raid, as players read them. Their numbers are those of figures.toml."""

from ...engine.rulebook import Provenance, Rule
from .rules.figures import FIGURES

SOURCE, HOUSE = Provenance.SOURCE, Provenance.HOUSE

SEQUENCE = Rule(
    "sequence",
    "The turn",
    "Both sides launch. The active side assigns its planes, and the other answers with its own. Air-to-air combat, "
    "A/A fire and bombing follow. Then ships move and fire, and last of all damage is assessed.",
    SOURCE,
    gap="That every ship moves before any fires is our reading of the order in which the report tells a turn.",
)
ACTIVE_SIDE = Rule(
    "active_side",
    "Who is active",
    "The Allies are active on odd turns and Japan on even ones. Both sides fly, move and fire every turn, the "
    "active side first. Damage waits for the end of the turn, so firing first is no advantage.",
    HOUSE,
    gap="The report says that the sides alternate, but not how that bears on ships.",
)
LAUNCH = Rule(
    "launch",
    "Launch (Chart 1)",
    "A carrier has 3 planes and an airfield 4. Toss percentage dice for each: on 01-33 every plane flies, on 34-66 "
    "one stays behind, and on 67-100 two do.",
    SOURCE,
)
GROUNDED = Rule(
    "grounded",
    "Bases that cannot launch",
    "A damaged base launches as usual, and one that is knocked out launches nothing. The docked carrier never "
    "launches or moves.",
    HOUSE,
    gap="The report does not say what damage does to launching.",
)
BOMBERS = Rule(
    "bombers",
    "Bombers (Chart 2)",
    "Each side tosses percentage dice once: 01-33 makes two of its planes bombers, 34-66 one, and 67-100 none. The "
    "others are fighters.",
    SOURCE,
)
BOMBER_CHART = Rule(
    "bomber_chart",
    "Chart 2 over its example",
    "We follow the chart: 45 gives one bomber.",
    SOURCE,
    gap="The report's example has a toss of 45 giving two bombers, where its chart gives one.",
)
BOMBER_LIMIT = Rule(
    "bomber_limit",
    "No more bombers than planes",
    "A side has no more bombers than planes aloft, and with none aloft it does not toss.",
    HOUSE,
    gap="Chart 2 can call for more bombers than took off.",
)
ASSIGNMENT = Rule(
    "assignment",
    "Assigning planes",
    "A plane attacks an enemy ship or airfield, or guards a friendly one, at any distance. It must be within 5 inches "
    "of its target to bomb. Every plane returns to base when the turn's air combat is over.",
    SOURCE,
)
APPROACH = Rule(
    "approach",
    "Where a strike sits",
    "The planes attacking a target sit together at a point within 5 inches of it: where the A/A is lightest, unless "
    "their owner moves them. Only that target's guards meet them, and guards draw no A/A. Bombers may guard. A plane "
    "given no task stays out of the fight.",
    HOUSE,
    gap="The report gives the ranges, but not how planes are placed or who may intercept them.",
)
HITS = Rule(
    "hits",
    "Scoring hits",
    "On each ten-sided die a 1 is one hit, a 2 is two and a 3 is three. Higher faces miss.",
    SOURCE,
)
AIR_TO_AIR = Rule(
    "air_to_air",
    "Air-to-air combat",
    "Where attackers meet guards, each plane on both sides tosses 2 dice for hits. The fire is simultaneous.",
    SOURCE,
)
SPREADING = Rule(
    "spreading",
    "Spreading hits",
    "Each hit goes to the plane with the fewest so far, a fighter before a bomber. With the option "
    "spread_hits='by_hand', the side that fired places them as it likes.",
    HOUSE,
    gap="The author spread his hits evenly, but does not say whether he had to.",
)
REACTION = Rule(
    "reaction",
    "Reaction tests",
    "A plane's reaction level is 80%, less 5% for each hit on it. It tests after air-to-air combat and again after "
    "A/A fire, and goes home if it fails.",
    SOURCE,
)
WHO_TESTS = Rule(
    "who_tests",
    "Who tests, and what hits do",
    "Every plane that was fired on tests, hit or not, guards too. A toss at or under its level holds; at 0% it goes "
    "home with no toss. Hits do nothing else: no plane is ever lost.",
    HOUSE,
    gap="The report shows tests only for attackers that had been hit. It speaks of markers on planes, but gives them "
    "no data sheet for Chart 3 to cross off.",
)
ANTI_AIRCRAFT = Rule(
    "anti_aircraft",
    "A/A fire",
    "A/A reaches 10 inches, and overlaps. Every unit in range tosses for hits with as many dice as its data sheet "
    "shows.",
    SOURCE,
)
EVERY_STRIKE = Rule(
    "every_strike",
    "A/A against several strikes",
    "A ship or airfield fires all its A/A dice at each strike within range.",
    HOUSE,
    gap="The report does not say whether A/A must be shared between strikes.",
)
BOMBING = Rule(
    "bombing",
    "Bombing",
    "Of the attackers still there, a fighter tosses 2 dice and a bomber 3. Each hit puts a damage marker on the "
    "target.",
    SOURCE,
)
MOVEMENT = Rule("movement", "Ship movement", "After the air phases, each ship may move up to 10 inches.", SOURCE)
SEA_ROOM = Rule(
    "sea_room",
    "The table and sea room",
    "The table and its islands are our own. A ship moves in one straight line, in any direction, and may not cross "
    "land or end within 2 inches of another ship. All distances are from centre to centre.",
    HOUSE,
    gap="The report has no map, and no rules for turning or measuring.",
)
SURFACE_FIRE = Rule(
    "surface_fire",
    "Surface fire",
    "A ship's primary and secondary batteries each have a percentage chance to hit, read from the first column of "
    "its data sheet that is not crossed off.",
    SOURCE,
)
GUNNERY = Rule(
    "gunnery",
    "Gun ranges and effect",
    "Each battery fires once a turn at any enemy in range, over land or ships, and hits on a toss at or under its "
    "chance. A hit places the markers shown on its data sheet. Ranges and markers are house values.",
    HOUSE,
    gap="The report gives no gun ranges, and does not say what a hit is worth.",
)
DOCK_COVER = Rule(
    "dock_cover",
    "Shelling the dock",
    "The dry dock shelters the carrier from guns, but not from bombs: take 70 off a battery's chance to hit it. A "
    "battery that is left with no chance may not fire at it.",
    HOUSE,
    gap="Every hit on the carrier in the report came from the air. It does not say what guns could have done.",
)
DAMAGE = Rule(
    "damage",
    "Damage (Chart 3)",
    "At the end of the turn a unit's markers become points, and one toss of percentage dice turns those into 1, 2 or "
    "3 columns crossed off its data sheet.",
    SOURCE,
)
DAMAGE_CHART = Rule(
    "damage_chart",
    "Reading Chart 3",
    "A toss of at most half the points crosses off 3 columns, at most the points 2, and anything higher 1. A unit "
    "with no markers does not toss, and no marker is carried into the next turn.",
    Provenance.UNCONFIRMED,
    gap="Only the layout of Chart 3 survives. This reading fits the one toss that is reported.",
)
MARKER_VALUE = Rule(
    "marker_value",
    "What a marker is worth",
    "A marker is 10 points, which gives the reported result. For the other reading, set points_per_marker=20.",
    SOURCE,
    gap="The report values a marker at 20 points, and then counts six of them as 60.",
)
DATA_SHEETS = Rule(
    "data_sheets",
    "Data sheets",
    "A unit fights with the figures in its first column that is not crossed off. With none left it is knocked out, "
    "and leaves the table.",
    SOURCE,
)
HOUSE_SHEETS = Rule(
    "house_sheets",
    "The missing data sheets",
    "The battleship, destroyer and airfield sheets are house values in the same pattern, and so is an airfield's "
    "having A/A at all. The Allied carriers use the docked carrier's sheet.",
    HOUSE,
    gap="The report prints sheets only for the Japanese carrier and for a cruiser.",
)
VICTORY = Rule(
    "victory",
    "Victory",
    "The Allies win by crossing off the docked carrier's last column. Japan wins if it outlasts the turn limit or the "
    "Allied fleet. The usual limit of 10 turns was chosen by simulation, so that either side can win.",
    HOUSE,
    gap="The report names the objective but no time limit. Its players stopped after seven turns, with 9 of the 12 "
    "columns gone and an Allied win in sight.",
)
SPACING = Rule(
    "spacing",
    "Edition #24: spacing",
    "With the option min_spacing, a ship must start the game and end each move at least that many inches from every "
    "friendly ship under way. A fleet that is set up closer re-forms in lines abreast, with its longest guns in front. "
    "It is off by default.",
    HOUSE,
    gap="The author proposes a minimum distance between ships to thin the A/A, but names no figure.",
)
ONE_KIND_OF_DICE = Rule(
    "percentage_dice",
    "Edition #24: one kind of dice",
    "With the option percentage_dice, hits are tossed on percentage dice too: 01-10 is one hit, 11-20 two and 21-30 "
    "three. The odds do not change. It is off by default.",
    HOUSE,
    gap="The author would like one kind of dice throughout, but does not say how.",
)
HOUSE_VALUES = Rule(
    "house_values",
    "House values",
    "The option `corrections`, or the scenario itself, can replace any of the figures that are listed next. The "
    "log then opens with the changes. A figure that is quoted in a rule's wording is the usual one.",
    HOUSE,
)

RULES = (*(rule for rule in list(globals().values()) if isinstance(rule, Rule)), *FIGURES.rules())
