"""A tiny game with a secret and an interrupt, registered from outside the package.

Japan hides a picket in one of three straits. The Allies sail through two, and the picket may fire as they pass.
"""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

import pacific_widgets as pw
from pacific_widgets.kit import D6, Decision, Provenance, Scene, Spot, Step, Text, at_most, rectangle

RULE = pw.Rule("picket", "The picket", "It sinks a passing ship on 1 to 3.", Provenance.HOUSE)


class Scenario(Struct, frozen=True):
    straits: int


class State(Struct, frozen=True):
    straits: int
    picket: int | None = None
    passed: int = 0
    sunk: bool = False


class PickStrait(Decision, frozen=True):
    def ask(self, known):
        return "pick a strait."

    def choices(self, known):
        return (pw.Action.of("strait", number) for number in range(known.straits))

    def strait(self, state, action):
        if action not in self.choices(state):
            raise RULE.refusal("There is no such strait.")
        return int(action.words[0])


class Hide(PickStrait, frozen=True, tag="hide/1"):
    def apply(self, state, action, play):
        strait = self.strait(state, action)
        play.report(lambda: pw.Event(f"The picket hides in strait {strait}.", (RULE.id,), known_to=("japan",)))
        return replace(state, picket=strait)


class Sail(PickStrait, frozen=True, tag="sail/1"):
    def apply(self, state, action, play):
        play.then(*[Ambush("japan")] * (self.strait(state, action) == state.picket), Arrive())
        return state


class Ambush(Decision, frozen=True, tag="ambush/1"):
    def ask(self, known):
        return "fire, or hold."

    def choices(self, known):
        return map(pw.Action, ("fire", "hold"))

    def apply(self, state, action, play):
        action.unpack(action.check_verb(["fire", "hold"]))
        play.then(*[Shoot()] * (action == "fire"))
        return state


class Shoot(Step, frozen=True, tag="shoot/1"):
    def run(self, state, play):
        sunk = bool(play.roll(at_most(D6, 3), 1, "The picket fires", "japan"))
        play.report(lambda: pw.Event("Sunk." if sunk else "Missed.", (RULE.id,)))
        return replace(state, sunk=sunk)


class Arrive(Step, frozen=True, tag="arrive/1"):
    def run(self, state, play):
        if state.sunk:
            return state
        play.then(*[Sail("allies")] * (state.passed == 0))
        return replace(state, passed=state.passed + 1)


def scene(known, decision, selected):
    spots = [
        Spot(rectangle((n, 0, n + 1, 1)), f"Strait {n}", order=pw.Action.of("strait", n)) for n in range(known.straits)
    ]
    picket = [] if known.picket is None else [Text((known.picket + 0.5, 0.5), "PICKET", 0.2, "#000000")]
    return Scene(
        (0, 0, known.straits, 1),
        "#aaccee",
        pieces=tuple(picket),
        spots=tuple(spots) if isinstance(decision, PickStrait) else (),
    )


DEFINITION = pw.GameDefinition(
    name="picket",
    title="Picket",
    credit="A test game.",
    side_names={"japan": "Japan", "allies": "Allies"},
    rules=(RULE,),
    options=(),
    scenario_type=Scenario,
    scenarios={"straits": Path(__file__).with_suffix(".toml")},
    state_type=State,
    frame_types=(Hide, Sail, Ambush, Shoot, Arrive),
    set_up=lambda scenario, options: (State(scenario.straits), (Hide("japan"), Sail("allies"))),
    result=lambda state: pw.Result("japan" if state.sunk else "allies", "It is over."),
    status=lambda known: f"{known.passed} passed",
    scene=scene,
    view=lambda state, side: State(state.straits, None, state.passed, state.sunk) if side == "allies" else state,
)
pw.register_game(DEFINITION)
