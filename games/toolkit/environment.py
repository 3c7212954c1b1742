"""A PettingZoo environment for any preset, which docs/programming/pettingzoo.md describes."""

import operator
from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import Any

import numpy as np

from games.bots.margins import margin, win_share
from games.engine.catalog import preset_rules
from games.engine.errors import OptionError
from games.engine.match import Match
from games.engine.options import require
from games.engine.view import SeatView, seat_view
from games.toolkit.encoding import Encoding, Observation
from games.toolkit.playing import play, seeded_match
from games.toolkit.text import match_text

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "The environment needs the pettingzoo extra, on Python 3.14 or older: pip install 'dominoes-site[pettingzoo]'.",
        name=error.name,
    ) from None


def _result(match: Match, seat: int) -> float:
    """1 for a win. The losing sides share -1, and sides that tie share the win, so the sides' results sum to 0."""
    if not match.winners:
        return 0.0
    sides = len(match.rules.sides)
    return (win_share(match.rules, match.winners, seat) * sides - 1) / (sides - 1)


def _lead(match: Match, seat: int) -> float:
    return margin(match.rules, match.scores, seat)


# A step's reward is the change in one of these.
_REWARDS = {"win": _result, "points": _lead}


class DominoesEnv(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    """An episode is a match, and a step is one of the engine's moves. The agent `player_N` has seat N."""

    metadata = {"name": "dominoes_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(
        self,
        game: str = "draw",
        seats: int | None = None,
        *,
        options: Mapping[str, object] | None = None,
        reward: str = "win",
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.rules = preset_rules(game, seats, options)
        self.encoding = Encoding(self.rules)
        self.render_mode = render_mode and require("render_mode", render_mode, ("ansi", "human"))
        self.possible_agents = [f"player_{seat}" for seat in range(self.rules.seats)]
        # Each agent has spaces of its own, since they are seeded apart.
        self.action_spaces = {agent: spaces.Discrete(len(self.encoding.moves)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._worth = _REWARDS[require("reward", reward, list(_REWARDS))]
        self._seeds = Random()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """A seed deals as it does for `new_match`, and settles the later resets too. `options` is ignored."""
        self.match = seeded_match(self.rules, self._seeds.getrandbits(64) if seed is None else seed)
        if seed is not None:
            self._seeds.seed(int(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_the_turn()

    def view(self, agent: str) -> SeatView:
        return seat_view(self.match, self.possible_agents.index(require("agent", agent, self.possible_agents)))

    def observe(self, agent: str) -> Observation:
        return self.encoding.observe(self.view(agent))

    def step(self, action: Any) -> None:
        """An action that is not legal raises DominoesError, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        before, self.match = self.match, play(self.match, self._move_of(action))
        self._cumulative_rewards[agent] = 0.0
        for seat, each in enumerate(self.possible_agents):
            self.rewards[each] = self._worth(self.match, seat) - self._worth(before, seat)
        self._accumulate_rewards()
        self._pass_the_turn()

    def render(self) -> str | None:
        if self.render_mode is None:
            raise OptionError("render_mode", 'must be given as "ansi" or "human" when the environment is made')
        if self.render_mode == "ansi":
            return match_text(self.match)
        print(match_text(self.match), end="\n\n")
        return None

    def close(self) -> None:
        """It holds nothing to release. PettingZoo wants this of every environment that renders."""

    def _new_observation_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (len(self.encoding.moves),), np.int8)
        return spaces.Dict({"observation": spaces.Box(*self.encoding.bounds), "action_mask": mask})

    def _move_of(self, action: Any) -> str:
        # NumPy's whole numbers are not `int`, and nor are a learner's tensors.
        with suppress(TypeError):
            action = operator.index(action)
        return self.encoding.moves[require("action", action, range(len(self.encoding.moves)))]

    def _pass_the_turn(self) -> None:
        self.agent_selection: str = self.possible_agents[self.match.turn or 0]
        if self.match.turn is None:
            self.terminations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()


def env(game: str = "draw", seats: int | None = None, **settings: Any) -> AECEnv:
    """A `DominoesEnv` in PettingZoo's usual wrapper, which names a call that comes before `reset`."""
    return OrderEnforcingWrapper(DominoesEnv(game, seats, **settings))
