"""The rules in our own words. "Base game" means seen in GMT's aids, a digital edition or a player's digest."""

from msgspec.structs import replace

from ...engine.dice import Dice
from ...engine.events import Event
from ...engine.rulebook import Provenance, Rule
from .rules.figures import FIGURES
from .rules.units import OFF_MAP, Unit, hex_word, piece_ids

SOURCE, BASE_GAME, HOUSE = Provenance.SOURCE, Provenance.BASE_GAME, Provenance.HOUSE


def tell(
    play: Dice,
    side: str | None,
    text: str,
    *rules: Rule,
    outcome: int | str | None = None,
    actor: Unit | None = None,
    target: Unit | None = None,
    to: int = OFF_MAP,
) -> None:
    """Log a result. Give units as they stood before it, and `to` where it happened if no target stood there."""

    def event() -> Event:
        who = {"actor": actor and actor.id, "target": target and piece_ids([target])}
        where = {"origin": actor and hex_word(actor.at), "destination": hex_word(target.at if target else to)}
        return replace(Event(text, tuple(rule.id for rule in rules), side, outcome), **who, **where)

    play.report(event)


CHITOSE_COUNTER = Rule(
    "chitose",
    "AV Chitose (5.23)",
    "Japan starts with her at Truk, except in 1944. She is a one-step ship with attack 0 and defense 3, is not a "
    "carrier, and cannot be replaced.",
    SOURCE,
)
CHITOSE_ZONE = Rule(
    "chitose_zone",
    "Chitose's zone (5.23 A)",
    "While in supply she has a two-hex zone that nothing neutralises. It counts for the intelligence roll and for "
    "special reaction, and for nothing else.",
    SOURCE,
)
PATROL = Rule(
    "patrol",
    "On patrol (5.23 B)",
    "Activated in port for a Japanese offensive, she may go to a playable coast or atoll that has no enemy unit and is "
    "not an enemy port, airfield, city or resource, and stay there. She may go into a battle, take hits, and stay if "
    "the hex then qualifies.",
    SOURCE,
)
PATROL_ENDS = Rule(
    "patrol_ends",
    "Coming home (5.23 C)",
    "She may use any later post-battle move, in or out of supply. If she is still out when the cards run out, she must "
    "reach a port on the last card's value, at 5 hexes a point, or is lost.",
    SOURCE,
    gap="We count any card as played, even one that is discarded or used in reaction.",
)
CHITOSE_AS_SHIP = Rule(
    "chitose_as_ship",
    "Chitose as a ship (5.23 D)",
    "Otherwise she is a ship like any other: she reacts, escorts and makes emergency moves. On patrol she counts as "
    "activated, so a submarine can attack her.",
    SOURCE,
)
BUILDING = Rule(
    "building",
    "Building airfields (7.37 A)",
    "The Allies have two counters. Two activations place an Airfield-1, and one in a later offensive makes it an "
    "Airfield-2. The hex must be playable land with no airfield, in the active HQ's supply and activation range, "
    "Allied-controlled, and not Ndeni, Kunming or beside Kunming.",
    SOURCE,
)
BUILDING_CONTROL = Rule(
    "building_control",
    "Control, for building (7.37 A)",
    "Land that was Japanese in 1941, or has surrendered and is not wholly liberated, needs an Allied unit in it when "
    "the HQ is activated. So do the Andamans once Malaya and Burma have both surrendered, until both are liberated. "
    "Any other hex is Allied unless a Japanese unit is in it.",
    SOURCE,
    gap="We take a country to be liberated when the Allies hold all of its named locations. A named location that "
    "Japan holds is never Allied. The Mandates and New Guinea change hands but do not surrender, so their other hexes "
    "stay Allied.",
)
CAPACITY = Rule(
    "capacity",
    "What an airfield holds (7.37 B)",
    "An Airfield-1 hosts one air unit and an Airfield-2 two, within the usual limit of three. Two units of one "
    "designation count as one. No B-29 may stay. Any air unit may pass through, and any number may stop during an "
    "offensive.",
    SOURCE,
)
AIRFIELD_CAPTURE = Rule(
    "airfield_capture",
    "Airfields stay (7.37 C)",
    "A counter is never removed. Either side can capture and use it, and it counts for Progress of War.",
    SOURCE,
    gap="We count it when it is taken back from Japan. Building one is no progress in itself.",
)
AIRFIELD_READY = Rule(
    "airfield_ready",
    "When an airfield opens (7.37 D)",
    "An Airfield-1 is of no use until its offensive is over, except to a Marine air unit in the post-battle move. An "
    "upgrade serves from that offensive's post-battle move.",
    SOURCE,
)
SUB_BASES = Rule(
    "sub_bases",
    "Sub Bases (11.21 A, B)",
    "Wilkes (range 8) gives way to Lockwood (10) on turn 4, and he to Fife (15) on turn 6, in place and without a "
    "pause. A second Lockwood (15) arrives on turn 6 and first works on turn 7. They are never delayed. Each has one "
    "step and a defense of 15, and hits need not be put on it.",
    SOURCE,
)
SUB_BASE_SITES = Rule(
    "sub_base_sites",
    "Siting a Sub Base (11.21 C)",
    "It needs a supplied friendly port or coastal airfield, outside un-neutralised Japanese zones, within half the "
    "range of a US HQ, rounded up.",
    SOURCE,
)
SUB_BASE_MOVES = Rule(
    "sub_base_moves",
    "Moving and losing a Sub Base",
    "It may move to any legal site with the reinforcements. One that is sunk or overrun comes back with the next "
    "turn's. It does no work on the turn that it is placed, or while out of supply.",
    HOUSE,
    gap="The text that we have breaks off before it says how a base moves.",
)
SUBMARINE_ROLL = Rule(
    "submarine_roll",
    "Submarine warfare with Sub Bases (house rule)",
    "The proximity value (PV) is the number of Japanese resource hexes, and Tokyo, within range of a working base by "
    "plain count. Roll a die, add the modifier, and take off half the PV. At 1 or less Japan loses a card and an ASP, "
    "and at -4 or less two cards. The option corrections replaces these figures.",
    HOUSE,
    gap="Chappell gives the inputs and a loss of up to two cards, but the text breaks off before his roll. This one is "
    "ours. He gives the modifier at the start of each year's scenario, and we let it change with the year.",
)
BASE_SUBMARINES = Rule(
    "base_submarines",
    "Submarine warfare",
    "Without the variant, Japan loses a card and an ASP, though never its last, on a die at or under the turn number. "
    "Add 1 on turns 2 to 4.",
    BASE_GAME,
)
SEQUENCE = Rule(
    "sequence",
    "The turn",
    "Reinforcements and replacements, submarines, bombing and the deal come first. The sides then play cards in turn, "
    "the larger hand first; a tie goes to Japan through turn 4. Surrenders, political will and attrition follow.",
    BASE_GAME,
)
CARDS = Rule(
    "cards",
    "Cards",
    "A card is played for its Operations value, or discarded, or a pass is spent. Japan is dealt 7 through turn 4 and "
    "then half its resources, less its losses, but at least 4. The Allies get 5, 6 and then 7. Short hands bring "
    "passes.",
    BASE_GAME,
)
NO_EVENTS = Rule(
    "no_events",
    "No events",
    "The printed events are not here, nor what only they bring about: ambush, rivalry, escorts, and changes in the war "
    "in Europe. Our board, forces, deck and objectives are our own. In a transcription, a joint HQ that an event "
    "would bring starts in Java, or the Dutch would have no supply.",
    HOUSE,
)
LEFT_OUT = Rule(
    "left_out",
    "Other rules left out",
    "Future Offensives, building roads, the Allied ships' free move at the start of 1942, changes to an HQ's "
    "efficiency, the limit on overland supply, the war in Europe's diversions and cost in will, and the campaign's "
    "victory by bombing.",
    HOUSE,
)
SUBMARINE_ATTACK = Rule(
    "submarine_attack",
    "Submarine attack cards",
    "The defender may play one before the battles, to take a step from an activated ship on a roll of 0 to 4. The "
    "Allies may also play one as their turn, against Chitose on patrol.",
    HOUSE,
    gap="This one stands in for the printed submarine events.",
)
ACTIVATION = Rule(
    "activation",
    "Activation",
    "One supplied HQ activates its efficiency plus the card's value in supplied units that it commands. The path to "
    "each must be within its range, and not cross water in an un-neutralised enemy zone or land held by the enemy.",
    BASE_GAME,
)
HQS = Rule(
    "hqs",
    "Moving an HQ",
    "A card can take an HQ off the map, or bring one back early to a home port. One that is withdrawn or overrun "
    "otherwise returns next turn.",
    BASE_GAME,
)
SUPPLY = Rule(
    "supply",
    "Supply",
    "An HQ traces any distance to the map's edge, or for Japan a home city, and a unit traces to an HQ within its "
    "range. A path changes between sea and land only at a friendly port, and is blocked as an activation is. Kunming "
    "supplies Allies within 4 points overland while the Burma Road or the Hump is open.",
    BASE_GAME,
    gap="We take the road to be open while the Allies hold Rangoon, Mandalay and Lashio, and the Hump while they hold "
    "Ledo or Jorhat.",
)
ZONES = Rule(
    "zones",
    "Zones of influence",
    "Each supplied air unit and carrier covers two hexes around it. An opposing zone, other than a long-range "
    "bomber's, neutralises it. An un-neutralised zone bars supply, activation, reinforcements, and amphibious and "
    "strategic moves over water.",
    BASE_GAME,
)
NAVAL_MOVE = Rule(
    "naval_move",
    "Ships",
    "A ship moves 5 hexes for each point of the card, or 10 between friendly ports as a strategic move.",
    BASE_GAME,
)
AT_SEA = Rule(
    "at_sea",
    "Where a ship may stop",
    "In a friendly port, with the enemy, off an enemy base or a landing, or with a friendly carrier. A carrier may "
    "also stop in range of any of the enemy's units or bases.",
    HOUSE,
    gap="The printed rule, that a ship at sea must support something, can be checked only after every move is made.",
)
AIR_MOVE = Rule(
    "air_move",
    "Air units",
    "An air unit flies one leg for each point of the card, or two as a strategic move, each within its extended range "
    "to a friendly airfield. It strikes from there, at half strength beyond its normal range.",
    BASE_GAME,
)
GROUND_MOVE = Rule(
    "ground_move",
    "Ground units",
    "A ground unit has the card's value in movement points: 1 for open ground, 2 for jungle or mixed, 3 for mountain "
    "and a half along a route. It stops at the enemy. It may instead be shipped to a friendly port, 5 hexes a point, "
    "or 10 from a port.",
    BASE_GAME,
)
AMPHIBIOUS = Rule(
    "amphibious",
    "Amphibious assault",
    "A ground unit goes 5 hexes a point from coast to coast, for one ASP, or one a step for a corps or army. Each ASP "
    "serves once a turn. Without an escort it cannot pass enemy ships, and loses a step and turns back if they meet "
    "it. US Army troops storm a one-hex island only with Marines. A naval brigade rides free with a cruiser.",
    BASE_GAME,
    gap="Send the escort, cruiser or Marines first: a unit counts those that are already at its beach. It may also "
    "follow a carrier from its own hex through enemy zones.",
)
BATTLE_HEX = Rule(
    "battle_hex",
    "One battle",
    "A card played for its value declares one battle: the hex that your units share with the enemy, or one that your "
    "air units and carriers can reach. Landings on empty hexes are not battles. Every activated air unit and carrier "
    "in range joins in unless it is withheld.",
    BASE_GAME,
)
INTELLIGENCE = Rule(
    "intelligence",
    "Intelligence",
    "An offensive is a surprise unless the defender rolls at or under the card's intelligence value. He takes off 2 if "
    "an attacker entered, crossed or left his zones, even neutralised ones. A 9 always fails. Attackers go round the "
    "zones whenever they can.",
    BASE_GAME,
)
SPECIAL_REACTION = Rule(
    "special_reaction",
    "Special reaction",
    "The same roll makes a battle of a landing on an empty base that is in the defender's zones and in range of an HQ.",
    BASE_GAME,
)
REACTION = Rule(
    "reaction",
    "Reaction",
    "Unless surprised, the defender activates units from one HQ in range of a battle, as the attacker did. All must "
    "join a battle. There are no strategic moves, and at most one ASP.",
    BASE_GAME,
)
SLIPPING_AWAY = Rule(
    "slipping_away",
    "Slipping away",
    "Defending troops that are stronger than those who have just marched in may move to a neighbouring hex free of "
    "the enemy, but not the one that he came from.",
    BASE_GAME,
    gap="They go together, once the attacker has made all his moves.",
)
CARRIER_SHIFT = Rule(
    "carrier_shift",
    "Japan's carriers",
    "With two or more carriers in a battle, Japan may shift one step loss between them, unless the Allies rolled a "
    "natural 9.",
    BASE_GAME,
)
AIR_NAVAL = Rule(
    "air_naval",
    "Air and naval combat",
    "Each side rolls: up to 2 scores a quarter of its strength, 3 to 5 half, and 6 or more all of it. Surprise adds 3 "
    "and strikes first. US air or carriers add 1 in 1943 and 3 after. The stronger survivor wins, ties and a monopoly "
    "of the air going to the defender. A loser's troops do not land.",
    BASE_GAME,
)
HITS = Rule(
    "hits",
    "Placing hits",
    "The side that rolled places them, and a step costs the target's defense. In ground combat it costs half that, "
    "rounded up, against attackers who are landing. Nothing is destroyed while a target is "
    "at full strength, unless the roll was a natural 9, which always takes a step. Each of your air units and carriers "
    "lets you hit one distant enemy one. Troops are hit only if they have no air or ships, and keep their last step.",
    BASE_GAME,
)
GROUND_COMBAT = Rule(
    "ground_combat",
    "Ground combat",
    "Both roll at once: up to 2 scores half the strength, 3 to 6 all, 7 or 8 one and a half, and 9 double. The "
    "attacker adds 2 for sole command of the sea and 2 of the air, and takes off 1 in jungle, 2 in mixed and 3 in "
    "mountain. Against a landing the defender adds 3, and the landing units' defense is halved.",
    BASE_GAME,
)
RETREAT = Rule(
    "retreat",
    "Retreat and control",
    "The side that lost more steps retreats, and the attacker on a tie. A defender with nowhere to go is destroyed. A "
    "base belongs to the last ground unit to walk through it or land on it.",
    BASE_GAME,
)
POST_BATTLE = Rule(
    "post_battle",
    "Post-battle movement",
    "The defender's activated air units and ships move again, and then the attacker's. Each must reach a friendly "
    "airfield or port, or is lost.",
    BASE_GAME,
)
EMERGENCY = Rule(
    "emergency",
    "Emergency moves",
    "When a base falls, ships there flee to a port within 10 hexes and air units to an airfield in range, or are lost.",
    BASE_GAME,
)
STACKING = Rule(
    "stacking",
    "Stacking",
    "After each card a hex may hold 3 air and ground units, 6 ships and 1 HQ. Any more, air first, are lost if out of "
    "supply. Otherwise ships return in one turn and the rest in two.",
    BASE_GAME,
)
REINFORCEMENTS = Rule(
    "reinforcements",
    "Reinforcements and replacements",
    "Units arrive at a supplied port, or for air an airfield, in range of an HQ that commands them. The Allies get 2 "
    "ground and 5 air steps a turn, a naval step for Oahu and another on even turns, and an ASP. Japan gets a naval "
    "step on turns 3, 4 and 11, and up to 2 ground steps, each costing a division in China.",
    BASE_GAME,
    gap="With no events the Europe track stays where the set-up puts it. At 0 or less, Allied arrivals other than HQs, "
    "B-29s and Sub Bases are a turn late; at -5 or less there is no new ASP.",
)
BOMBING = Rule(
    "bombing",
    "Strategic bombing",
    "A supplied B-29 within 8 of Tokyo costs Japan a card on 0 to 8, or 0 to 4 if reduced. A 9 costs it a step unless "
    "the Allies hold an airfield within 5 of Tokyo. It joins no offensive that turn.",
    BASE_GAME,
)
CHINA = Rule(
    "china",
    "China",
    "Japan may spend a 3 card on China, though not on two turns running. It succeeds if a die, plus up to 2 Allied air "
    "units there, is at most its divisions less 8 for the Burma Road or 4 for the Hump. Five successes end China's "
    "war.",
    BASE_GAME,
)
SURRENDER = Rule(
    "surrender",
    "Surrender",
    "The Philippines, Malaya, the East Indies, Burma and Australia surrender when Japan holds their key hexes, and "
    "India after five turns of that. Japan then takes their empty bases. The Mandates, New Guinea and the Marshalls "
    "follow their keys too.",
    BASE_GAME,
)
WILL = Rule(
    "will",
    "Political will",
    "It falls for each surrender, for a lasting Japanese hold on Alaska or Hawaii, for having no US carrier or ship, "
    "and for a US division lost in attack. It rises for bombing, and once when Japan is down to 3 resources.",
    BASE_GAME,
)
PROGRESS = Rule(
    "progress",
    "Progress of War",
    "From turn 4, will falls by 1 unless the Allies end the turn holding as many of Japan's bases as they have ASPs, "
    "up to 4.",
    BASE_GAME,
)
ATTRITION = Rule(
    "attrition",
    "Attrition",
    "At the end of a turn, air and ground units out of supply lose a step. A last step is lost only beyond every HQ's "
    "range.",
    BASE_GAME,
)
VICTORY = Rule(
    "victory",
    "Victory",
    "Japan wins when will reaches 0. The Allies win by holding Honshu, or by cutting Japan off from all its resources "
    "for three turns. Otherwise the scenario is scored after its last turn.",
    BASE_GAME,
)
YEAR_SCORES = Rule(
    "year_scores",
    "Scoring a published year",
    "Japan wins with 6 points, and decisively with 10; the Allies win decisively at 2 or fewer. Every year: the Burma "
    "Road closed 1; no supply line from Townsville to Oahu 5; each hex of Northern India 1; unrest or strikes in India "
    "1, and worse 2; Oahu ever taken 3; China's surrender 5; will of 5 or less, 6 less the will, and otherwise -1 for "
    "each point over 5. 1942: each box on China's track 1; the Mandates 1; four ports in New Guinea 2; Kauai, Hawaii, "
    "Midway, Wake, Attu and Dutch Harbor 1 each; only 12 resources -3, and fewer loses outright. 1943: the Mandates 3, "
    "or else -3, or -4 with four Allied bases there; Kauai and Hawaii 1 each; Allied Marshalls -3; Allied New Guinea "
    "-3, or four of its ports -1; an Allied port within 11 of Tokyo -3; each Allied resource -1. 1944: the Mandates 1; "
    "New Guinea 5, or 3 if it is split; Rabaul in supply 3; no supplied Allied port in the Philippines 5, or just one "
    "3; no Allied port within 8 of Tokyo 5.",
    BASE_GAME,
    gap="These are a digital edition's tournament schedules. It adds Allied resources to Japan's score in 1943, which "
    "we take to be a slip.",
)
OBJECTIVES = Rule(
    "objectives",
    "Our scenarios' objectives",
    "Japan wins if it holds the scenario's number of the outlined hexes after the last turn.",
    HOUSE,
)
OUR_FIGURES = Rule(
    "figures",
    "Figures",
    "The tables and counters are listed here as we have them, each figure with where it comes from, and the rules "
    "quote those figures. The option `corrections`, or a scenario's house values, can replace any of them.",
    HOUSE,
)

RULES = (*(rule for rule in tuple(globals().values()) if isinstance(rule, Rule)), *FIGURES.rules())
