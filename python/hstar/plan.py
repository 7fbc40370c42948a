"""Planning: describe a problem in PDDL, and hstar derives the heuristic.

>>> task = example("blocks")
>>> found = task.solve()
>>> found.cost, found.optimal, found.plan[:2]
(6, True, ['(unstack c a)', '(put-down c)'])
>>> task.verify(found.plan[1:]).reason
'step 1, (put-down c), needs (holding c), which is false'
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, Unpack

from . import _native
from ._audit import Audit, audited
from ._functions import guided
from ._options import FormulaOptions, Limits, limits_only
from ._result import Result
from ._trace import USUAL_STEPS, Trace, traced

__all__ = ["Explanation", "Landmark", "PlanResult", "Task", "Verification", "example", "solve", "verify"]

_Text: TypeAlias = str | PathLike[str]
_Steps: TypeAlias = "str | PathLike[str] | Iterable[str] | PlanResult"
_Source: TypeAlias = tuple[str, bytes]


@dataclass(slots=True, repr=False)
class PlanResult(Result):
    """The end of a search for a plan."""

    plan: list[str] | None
    """The actions, such as "(stack a b)"."""
    partial: list[str] | None
    """Unless it is solved: the actions that lead to the least estimate, if a general algorithm ran."""
    problem: str

    def save(self, file: str | PathLike[str]) -> None:
        """Writes the plan in the competitions' format."""
        _native.write_bytes(file, _steps(self)[1] + f"\n; cost = {self.cost}\n".encode())


@dataclass(frozen=True, slots=True)
class Verification:
    """Whether a plan solves a task. It is true if it does."""

    valid: bool
    reason: str | None
    """Unless it is valid: the first thing that is wrong."""
    condition: str | None
    """The smallest part of a precondition or of the goal that is false there."""
    line: int | None
    """That of the step which cannot be applied."""
    applied: int
    """How many steps could be applied."""
    cost: float
    """What those cost."""
    plan: list[str]

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True, slots=True)
class Landmark:
    """Some actions of which each plan has at least one."""

    actions: list[str]
    share: float
    """The part of each one's cost that is counted here, and for no other landmark."""


@dataclass(frozen=True, slots=True)
class Explanation:
    """What is behind the estimates of a state."""

    facts: list[str]
    """The atoms that are true, of those that can change and that bear on the goal."""
    estimates: dict[str, float]
    """By heuristic. Infinity marks a dead end."""
    dead_end: str | None
    """Why no plan leads on from here, if an estimate shows that."""
    relaxed_plan: list[str]
    """The actions whose costs add up to hff, in an order that works if nothing is deleted."""
    preferred: list[str]
    """Those of them that apply now."""
    landmarks: list[Landmark]
    """Their shares add up to lmcut."""
    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text


def _pddl(given: _Text, role: str) -> _Source:
    if isinstance(given, str) and re.search(r"\(\s*define\b|\n", given, re.IGNORECASE):
        return f"the {role}", given.encode()
    if not Path(given).exists() and any(given == name for name, *_ in _native.example_tasks()):
        raise FileNotFoundError(f"there is no file {given!r}; hstar.plan.example({given!r}) gives that example")
    return str(given), Path(given).read_bytes()


def _steps(given: _Steps | None) -> _Source:
    if isinstance(given, PlanResult):
        given = given.plan
    if given is None:
        raise ValueError("there is no plan, since the search has found none")
    if isinstance(given, PathLike) or (isinstance(given, str) and re.fullmatch(r"[^\s(]*[./\\][^\s(]*", given)):
        return str(given), Path(given).read_bytes()
    return "the plan", (given if isinstance(given, str) else "\n".join(given)).encode()


class Task:
    """A domain with one of its problems. Each is PDDL, or the name of a file. The first may hold both."""

    def __init__(self, domain: _Text, problem: _Text | None = None) -> None:
        first = _pddl(domain, "domain")
        self._sources = first, first if problem is None else _pddl(problem, "problem")
        self._dropped: tuple[str, ...] = ()
        self._native = _native.PlanningTask(*self._sources)

    @property
    def name(self) -> str:
        """The problem's."""
        return self._native.name()

    def __repr__(self) -> str:
        return f"<Task {self.name}>"

    def __getstate__(self) -> tuple[tuple[_Source, _Source], tuple[str, ...]]:
        return self._sources, self._dropped

    def __setstate__(self, state: tuple[tuple[_Source, _Source], tuple[str, ...]]) -> None:
        self._sources, self._dropped = state
        self._native = _native.PlanningTask(*self._sources)
        for predicate in self._dropped:
            self._native = self._native.without(predicate)

    def without(self, *predicates: str) -> Task:
        """The relaxed task in which no precondition asks anything of these predicates.

        >>> puzzle = example("8-puzzle")
        >>> [task.solve().cost for task in (puzzle, puzzle.without("blank"), puzzle.without("blank", "adjacent"))]
        [26, 18, 8]
        """
        relaxed = Task.__new__(Task)
        relaxed.__setstate__((self._sources, self._dropped + predicates))
        return relaxed

    def solve(self, **options: Unpack[FormulaOptions]) -> PlanResult:
        """A plan that is proved cheapest, or what the `algorithm` that is named finds; "greedy" finds one soonest."""
        return PlanResult(*self._native.solve(guided(options, tuple)))

    def verify(self, plan: _Steps, **limits: Unpack[Limits]) -> Verification:
        """Replays a plan, which is a result, a list of actions, their text or a file, on the task as it is written."""
        return Verification(**json.loads(self._native.verify(limits_only(limits), _steps(plan))))

    def explain(self, after: _Steps = (), **limits: Unpack[Limits]) -> Explanation:
        """For the start, or for the state `after` some actions.

        >>> example("blocks").explain().relaxed_plan
        ['(pick-up b)', '(stack b c)', '(unstack c a)', '(pick-up a)', '(stack a b)']
        """
        fields, text = self._native.explain(limits_only(limits), _steps(after))
        found: dict[str, Any] = json.loads(fields)
        found["estimates"] = {
            own["heuristic"]: math.inf if own["value"] is None else own["value"] for own in found["estimates"]
        }
        found["landmarks"] = [Landmark(**landmark) for landmark in found["landmarks"]]
        return Explanation(**found, _text=text)

    def trace(
        self,
        *,
        steps: int | None = USUAL_STEPS,
        entries: int = 6,
        paths: bool = False,
        **options: Unpack[FormulaOptions],
    ) -> Trace:
        """The first `steps` expansions of A* or the `algorithm` named. A state is named by how it differs from the start."""
        return traced(_native.pose_tasks([(self.name, self._native)]), guided(options, tuple), steps, entries, paths)

    def audit(self, heuristic: str = "lmcut", *, against: str | Iterable[str] = (), **limits: Unpack[Limits]) -> Audit:
        """Holds a heuristic against true distances: on every state of a small task, and else on a sample."""
        return audited(_native.pose_tasks([(self.name, self._native)]), heuristic, against, tuple, limits)


def example(name: str) -> Task:
    """One of "blocks", "8-puzzle", "sokoban" and "river"."""
    examples = {own: texts for own, *texts in _native.example_tasks()}
    if name not in examples:
        raise ValueError(f"the examples are {', '.join(examples)}, and not {name!r}")
    return Task(*examples[name])


def solve(domain: _Text, problem: _Text | None = None, **options: Unpack[FormulaOptions]) -> PlanResult:
    """`Task(domain, problem).solve(**options)`."""
    return Task(domain, problem).solve(**options)


def verify(domain: _Text, problem: _Text, plan: _Steps, **limits: Unpack[Limits]) -> Verification:
    """`Task(domain, problem).verify(plan)`."""
    return Task(domain, problem).verify(plan, **limits)
