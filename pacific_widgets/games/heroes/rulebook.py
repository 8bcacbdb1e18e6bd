"""The rules in our own words. The numbers in them are the defaults of figures.toml, which follows them."""

from ...engine.rulebook import Provenance, Rule
from .rules.figures import FIGURES

SOURCE, BASE_GAME = Provenance.SOURCE, Provenance.BASE_GAME
UNCONFIRMED, HOUSE = Provenance.UNCONFIRMED, Provenance.HOUSE

INITIATIVE = Rule(
    "initiative",
    "Initiative",
    "Each side rolls a die at the start of a turn. The higher goes first; on a tie, the side that had it keeps it.",
    SOURCE,
)
RALLY = Rule(
    "rally",
    "Rally",
    "A Shaken unit recovers on two dice at or under its morale. A Good Order leader with it takes his leadership off "
    "the roll, and terrain that gives cover helps too.",
    SOURCE,
)
WHO_RALLIES = Rule(
    "who_rallies",
    "Who may rally",
    "Troops need a Good Order leader or a Hero in their hex. Leaders roll first, and like tanks and guns need nobody. "
    "Cover is worth -2. Units in Good Order may then hand over or pick up support weapons.",
    BASE_GAME,
)
SWAPS = Rule(
    "swaps",
    "When swaps are offered",
    "The Rally Phase pauses from turn 2 if troops could take a weapon from a friend, and whenever a loose one can be "
    "picked up or half-squads can join. For any other swap, a side gives the order `swap` in its first impulse of the "
    "turn, before any of its units has acted. That costs nothing.",
    HOUSE,
    gap="Asking every turn about every leader who could carry a machine gun would slow the game.",
)
REGROUPING = Rule(
    "regrouping",
    "Regrouping",
    "Nobody rallies in a melee. Two Good Order Marine half-squads with a leader may join to make a squad.",
    UNCONFIRMED,
)
IMPULSES = Rule(
    "impulses",
    "Impulses",
    "The sides take impulses in turn. In one, a side activates a hex or passes. Each unit there may move or fire; "
    "those that move go as one stack, and those that fire share a target. A marked unit has had its turn.",
    BASE_GAME,
)
LEADERS = Rule(
    "leaders",
    "A leader's range",
    "When his hex is activated, an unmarked, unwounded Good Order leader also activates the infantry in the six "
    "hexes around him. His word does not pass into a bunker or out of one.",
    BASE_GAME,
)
LEADER_SPENT = Rule(
    "leader_spent",
    "A leader who only directs",
    "If another hex acts on his word and he does nothing himself, he is marked Ops Complete.",
    HOUSE,
    gap="Nothing that we could read stops one leader from activating his neighbours again and again.",
)
PASSING = Rule(
    "passing", "Passing", "Three passes in a row end the turn. A side that passed may still act later.", UNCONFIRMED
)
ADMINISTRATION = Rule(
    "administration",
    "Administration",
    "At the end of a turn the markers and any barrage come off. Fresh smoke thins, and thin smoke clears. Wounds and "
    "acquisition remain, and so does a melee while both sides are in it.",
    UNCONFIRMED,
    gap="The source shows the markers coming off; what remains is from memory.",
)
MOVEMENT = Rule(
    "moving",
    "Movement",
    "A stack pays movement points (MP) for each hex that it enters, and can always manage one hex that is not barred "
    "to it. A Shaken unit may not step nearer to an enemy in its sight.",
    BASE_GAME,
)
DOUBLE_TIME = Rule(
    "double_time", "Double-time", "Troops that make a plain move with a Good Order leader have 2 more MP.", BASE_GAME
)
LOW_CRAWL = Rule(
    "low_crawl",
    "Low Crawl",
    "Infantry with no gun may spend its turn crawling one hex, unless that hex costs all of its MP. Fire against it "
    "gets no bonus for movement, and crawling does not by itself give it away.",
    BASE_GAME,
)
ASSAULT_MOVE = Rule(
    "assault_move",
    "Assault Move",
    "Tanks, Heroes and troops whose counter allows it may move on half their MP, rounded up, and still fire, then or "
    "later in the turn: at -2 firepower, or +2 on a tank's roll to hit and +1 on a bazooka's.",
    BASE_GAME,
)
STACKING = Rule(
    "stacking",
    "Stacking",
    "A side may never have more than 3 squads, 2 single men and 2 vehicles in a hex. A gun counts as a squad, smaller "
    "units as half of one, and a wreck as a vehicle.",
    BASE_GAME,
    gap="Unconfirmed: the room that a gun or a wreck takes.",
)
FACING = Rule(
    "facing",
    "Facing",
    "Tanks and guns face a corner of their hex. The front is the wedge between the two hex rows that flank it, those "
    "rows included; the rear is the opposite wedge. A tank turns freely as it drives, and may end facing any way. "
    "Pivoting on the spot is a move. Tanks move singly, and never into an enemy's hex.",
    HOUSE,
    gap="The source gives no facings, and its Type 97 pays nothing for turning. Correct movement.turning to charge.",
)
SMOKE = Rule(
    "smoke",
    "Smoke",
    "Good Order troops lay smoke in or beside their hex on a roll of 2 or less, and may then move, apart from their "
    "stack, with 1 MP fewer. "
    "Otherwise they are Ops Complete. Smoke blocks sight for this turn and the next.",
    UNCONFIRMED,
)
OPPORTUNITY_FIRE = Rule(
    "opportunity_fire",
    "Opportunity fire",
    "Each time a stack enters a hex, enemies that have not moved or fired may shoot at it, without using an impulse. "
    "Ops Complete units do so at reduced effect. A unit that is Shaken by it stops, and the rest may go on. The firer "
    "knows only the hexes that the stack has entered so far.",
    BASE_GAME,
)
OPPORTUNITY_LIMIT = Rule(
    "opportunity_limit",
    "How much opportunity fire",
    "There may be one attack for each MP spent on entering the hex, and no more than one from any stack.",
    UNCONFIRMED,
)
SPOTTED = Rule(
    "spotted",
    "Spotted hexes",
    "Only a spotted hex can be fired on. It is spotted if it is open ground, is next to a Good Order enemy, or holds "
    "a unit that has fired or moved upright.",
    BASE_GAME,
)
SPOTTING = Rule(
    "spotting",
    "Spotting",
    "Once an impulse, a unit may roll a die to spot a hex in its sight: 2 or less finds one in blocking terrain. A "
    "leader takes his leadership off his own roll or his tank's, and a 6 always fails. The spotter is then Ops "
    "Complete, but after a success may fire at that hex at once.",
    BASE_GAME,
)
HARDER_SPOTTING = Rule(
    "harder_spotting",
    "Spotting in and through cover",
    "Degrading terrain needs 3 or less. Each degrading hex on the way adds 1. A buttoned tank cannot spot.",
    UNCONFIRMED,
)
LINE_OF_SIGHT = Rule(
    "line_of_sight",
    "Line of sight",
    "Sight runs from centre to centre. A blocking hex on the way stops it, and so does a third degrading hex. Wrecks "
    "and barrages degrade.",
    BASE_GAME,
)
WHOLE_HEXES = Rule(
    "whole_hexes",
    "Hexsides and hills",
    "Terrain fills its hex, and the two end hexes never count. Along a hexside the lesser of the two obstacles "
    "counts. Terrain and smoke stand one level high. Whatever rises above the higher viewer is in the way, as is "
    "ground level with him when he looks down. Anything else above the lower viewer counts only when next to him.",
    HOUSE,
    gap="The printed game tests sight against the map's artwork, and we could not confirm its rule for hills.",
)
DIRECT_FIRE = Rule(
    "direct_fire",
    "Direct fire",
    "The attacker rolls a die and adds firepower and leadership, 2 if the target is adjacent, and 1 if it is moving.",
    SOURCE,
)
FIRE_GROUPS = Rule(
    "fire_groups",
    "Firing together",
    "One squad counts in full; the others are added up and halved, rounding up. Heroes and machine guns count in full. "
    "Each degrading hex on the way is -1. Nobody fires into a melee or at a hex that holds friends.",
    BASE_GAME,
    gap="Unconfirmed: that squads are added before they are halved, that Heroes count in full, and that troops with no "
    "firepower may shoot by themselves.",
)
STACK_FIRED = Rule(
    "stack_fired",
    "Marking a stack",
    "When all the Good Order infantry in a hex fire, Shaken units with them are marked Fired too.",
    HOUSE,
    gap="The source marks Stryker's whole stack, though one squad in it was Shaken and did not shoot.",
)
DEFENCE = Rule(
    "defence",
    "The defender's roll",
    "The defender rolls a die and adds his terrain's Target Modifier. If the attack is higher, the difference is "
    "added to a Damage Check for each unit in the hex.",
    SOURCE,
)
MIXED_TARGETS = Rule(
    "mixed_targets",
    "Mixed targets",
    "One pair of dice serves the whole hex. The bonus for movement counts only against units that moved, armour only "
    "for tanks, and a wreck only for infantry.",
    HOUSE,
    gap="The source never fires at a hex whose units differ in these ways.",
)
DAMAGE_CHECK = Rule(
    "damage_check",
    "Damage Check",
    "A unit rolls a die and adds the check's number; it passes at or under its morale. Leaders roll first, and one "
    "who stays in Good Order takes his leadership off the others' rolls.",
    SOURCE,
)
STEP_LOSSES = Rule(
    "step_losses",
    "Japanese losses",
    "Japanese squads and leaders never Shake. A squad that fails becomes a half-squad, then a remnant, and then is "
    "gone. At twice its morale it loses two steps.",
    BASE_GAME,
    gap="The source shows a squad losing one step, and the steps are the designer's. We could not find his table, so "
    "the two-step loss is a house rule.",
)
GUN_LOSSES = Rule(
    "gun_losses",
    "Japanese guns and crews",
    "A gun is eliminated by a Damage Check of twice its morale. Any lesser failure leaves it Shaken. A tank's crew on "
    "foot fares the same.",
    SOURCE,
    gap="The source shows only the elimination. It does not list guns or crews among those that never Shake, so we "
    "let them.",
)
CASUALTIES = Rule(
    "casualties",
    "Casualties and wounds",
    "Casualties turn a squad into a Shaken half-squad, and remove anything smaller. A wound costs a leader 1 morale, "
    "1 leadership and his range, and Shakes a Marine leader; a second wound kills. A Shaken tank buttons up, has half "
    "its MP and cannot fire, and is abandoned if Shaken again.",
    UNCONFIRMED,
)
HEROES = Rule(
    "heroes",
    "Heroes",
    "When a squad or half-squad rolls a 1 on a Damage Check, it rolls again, and an even number brings a Hero. He "
    "never Shakes, and lets troops with him rally.",
    BASE_GAME,
)
HERO_LIMITS = Rule(
    "hero_limits",
    "Our Heroes",
    "Either side can have up to two. They take their unit's markers, have no skill card, and shift a melee attack "
    "one column in their favour.",
    UNCONFIRMED,
    gap="We could not find the skills, or whether the Japanese make Heroes.",
)
WEAPONS = Rule(
    "weapons",
    "Support weapons",
    "A squad carries two and anything smaller one. A squad fires one machine gun as well as its rifles, or two "
    "instead of them; a smaller unit fires one instead; a single man fires one at half and does not lead. The best "
    "total is always used. A squad that has a bazooka and no machine gun may fire it and its rifles in one impulse, at "
    "one hex. A satchel charge attacks an adjacent hex, once. A lost unit drops what it carried, and a reduced squad "
    "keeps the weapon that its owner picks.",
    UNCONFIRMED,
)
MELEE = Rule(
    "melee_round",
    "Melee",
    "Entering an enemy's hex starts a melee. Each side compares firepower with the units that it picks, and "
    "eliminates them if two dice plus leadership reach the number for those odds. Both strike before either falls. "
    "Shaken units and leaders add no firepower, and are lost with the last unit that does.",
    SOURCE,
    gap="That each side picks its victims is not in the source; it comes from a player's account of the base game.",
)
LOCKED = Rule(
    "locked",
    "Locked in melee",
    "There is one round a turn in a hex. In a later turn either side may use an impulse for another, or to withdraw "
    "one hex with the units that pass a Morale Check. A natural 2 fails and a 12 kills; 0 firepower counts as 1.",
    UNCONFIRMED,
)
BANZAI = Rule(
    "banzai",
    "Banzai",
    "A Japanese leader may lead a charge by units with him or in his range that have not fired. They gain 1 firepower "
    "in the melee.",
    SOURCE,
)
CHARGE = Rule(
    "charge",
    "How far a charge goes",
    "The leader must see the enemy hex. Unmarked infantry other than guns may join. It has 6 MP, every step must "
    "close the range, and opportunity fire does not halt it. The bonus is for each squad or part of one, and counts "
    "when it is struck back at.",
    HOUSE,
    gap="The source shows one squad charging, and gives no limits.",
)
TO_HIT = Rule(
    "ordnance",
    "Ordnance",
    "A gun hits on two dice at or under the number for its range. Add 1 for a moving target and for each degrading "
    "hex, and 2 after an Assault Move. Take off 1 for an open hatch, and an armour leader's leadership.",
    SOURCE,
)
MORE_TO_HIT = Rule(
    "more_to_hit",
    "More modifiers to hit",
    "Add the target's Target Modifier, and 1 if the gun must turn; take off 2 at an adjacent target. A natural 2 hits "
    "and a 12 misses. A hit on infantry attacks with the gun's high explosive, against a bare die.",
    UNCONFIRMED,
)
ACQUISITION = Rule(
    "acquisition",
    "Acquisition",
    "A tank's or gun's hit makes its next at that target -1, and later ones -2. That is lost if "
    "the target leaves its hex, or the gun moves, changes target or is Shaken. Infantry is acquired by its hex, for as "
    "long as any stays there.",
    SOURCE,
    gap="The source gives the -1 after a hit, and its loss when the target moves or the gun changes target. The -2 and "
    "the other losses are from memory. That a miss earns nothing is our ruling, as is acquiring a hex; the published "
    "game may grant it for a miss too: correct to_hit.miss_acquires for that.",
)
HIT_LOCATION = Rule(
    "hit_location",
    "Turret or hull",
    "A hit strikes the turret if the dice themselves total an even number from 4 up, and otherwise the hull.",
    SOURCE,
    gap="The source says to test the To Hit number, but in its example only the unmodified roll is even. The published "
    "rules test the roll too.",
)
PENETRATION = Rule(
    "penetration",
    "Penetration",
    "A die plus penetration is set against a die plus the armour struck. If it is higher the tank is destroyed. If "
    "lower, the tank takes a Morale Check, made easier by the difference.",
    SOURCE,
)
MORALE_CHECK = Rule(
    "morale_check", "Morale Check", "A unit passes on two dice, with modifiers, at or under its morale.", SOURCE
)
NEAR_THING = Rule(
    "near_thing",
    "After a bounce",
    "A tank that fails the check is Shaken. If the two totals were equal, it is Shaken even on a pass, and abandoned "
    "on a failure.",
    UNCONFIRMED,
)
CREW = Rule(
    "crew",
    "Crews and wrecks",
    "A lost tank leaves a wreck. After gunfire destroys it, its crew gets out on an even roll; from an abandoned tank "
    "it always does. It is marked Moved, and a Marine crew is Shaken. An armour leader is lost with his tank.",
    UNCONFIRMED,
    gap="The source shows only that a 3 kills the crew. What becomes of an abandoned tank's crew, and of an armour "
    "leader, is our ruling.",
)
HATCHES = Rule(
    "hatches",
    "Open or buttoned",
    "Small arms and artillery can attack only an open tank, which adds its lowest armour to its roll. A tank may "
    "button up or open at the start of its impulse.",
    SOURCE,
    gap="The source speaks only of buttoning up. Opening again in the same way is our ruling.",
)
CLOSE_ASSAULT = Rule(
    "close_assault",
    "Close assault",
    "A squad next to a tank takes a Morale Check, at -2 from cover. If it passes it goes in, and destroys the tank "
    "and its crew if a die plus firepower beats a die plus the tank's lowest armour.",
    SOURCE,
)
ASSAULT_DETAILS = Rule(
    "assault_details",
    "More on close assault",
    "One unit attacks, adding one anti-tank weapon and a leader who goes with it. A satchel charge is used up, so it "
    "may be kept back. Enemy infantry with the tank "
    "prevents it. It draws no opportunity fire. A unit that fails stays where it was, marked Moved; one that succeeds "
    "enters the hex, and any barrage on it.",
    HOUSE,
    gap="The source shows one squad assault and succeed, and nobody fires at it.",
)
DRIFT = Rule(
    "drift",
    "Calling artillery",
    "A leader picks a hex in his sight and rolls two dice. The first, plus degrading hexes and less his leadership, "
    "is halved and rounded down to give the drift in hexes. The second gives its direction, clockwise from 1 for "
    "north. If he can see where the round lands he may shift it one hex. He is then Ops Complete.",
    BASE_GAME,
    gap="Unconfirmed: that the directions run clockwise. The source shows only that 1 is north.",
)
BARRAGE = Rule(
    "barrage",
    "Fire for Effect",
    "The barrage attacks its hex and the six around it as direct fire does. It lasts the turn, degrades sight, and "
    "attacks whatever moves into it.",
    SOURCE,
)
MISSIONS = Rule(
    "missions",
    "Fire missions",
    "A scenario gives a side so many missions, which come in the order that it lists them. One that is lost from sight "
    "or called off is not used up. A barrage hits friends too.",
    HOUSE,
    gap="The source shows a single mission, which lands.",
)
REINFORCEMENTS = Rule(
    "reinforcements",
    "Reinforcements",
    "A unit is placed in its hex at the start of the turn that it is due. If the hex is full or has an enemy in it, "
    "the unit waits a turn.",
    HOUSE,
)
OUR_FIGURES = Rule(
    "figures",
    "Figures",
    "The tables and counters are listed here as we have them, each figure with where it comes from. An owner of the "
    "game can replace any of them with the option `corrections`.",
    HOUSE,
    gap="The source quotes only the figures that its examples need.",
)
VICTORY = Rule(
    "victory",
    "Victory",
    "A side with no units left loses. Otherwise the attacker must hold the scenario's number of objectives after the "
    "last turn. An objective is held by whoever last had Good Order troops or a Hero in it, with no enemy there. A "
    "scenario with no objectives is drawn if both sides last.",
    HOUSE,
    gap="The source's examples have no victory conditions, and the other scenarios are ours.",
)

RULES = (*(value for value in list(globals().values()) if isinstance(value, Rule)), *FIGURES.rules())
