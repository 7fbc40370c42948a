"""hstar as an engine of the package unified-planning, which must be installed. Importing this adds it, as "hstar"."""

from __future__ import annotations

import warnings
from typing import IO, Any, Unpack

from unified_planning.engines import Engine, LogLevel, LogMessage, OptimalityGuarantee, PlanGenerationResult
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines.mixins import OneshotPlannerMixin
from unified_planning.environment import get_environment
from unified_planning.io import PDDLWriter
from unified_planning.model import Problem, ProblemKind
from unified_planning.plans import ActionInstance, SequentialPlan

from ._options import FormulaOptions
from .plan import PlanResult, Task

__all__ = ["HstarEngine"]

_FEATURES = """ACTION_BASED FLAT_TYPING HIERARCHICAL_TYPING NEGATIVE_CONDITIONS DISJUNCTIVE_CONDITIONS EQUALITIES
EXISTENTIAL_CONDITIONS UNIVERSAL_CONDITIONS CONDITIONAL_EFFECTS FORALL_EFFECTS STATIC_FLUENTS_IN_BOOLEAN_ASSIGNMENTS
FLUENTS_IN_BOOLEAN_ASSIGNMENTS ACTIONS_COST PLAN_LENGTH STATIC_FLUENTS_IN_ACTIONS_COST INT_NUMBERS_IN_ACTIONS_COST
REAL_NUMBERS_IN_ACTIONS_COST UNDEFINED_INITIAL_NUMERIC"""


def _status(found: PlanResult, has_metric: bool) -> Status:
    if found:
        return Status.SOLVED_OPTIMALLY if found.optimal and has_metric else Status.SOLVED_SATISFICING
    if found.status == "limit":
        return Status.MEMOUT if "memory" in (found.reason or "") else Status.TIMEOUT
    return Status.UNSOLVABLE_PROVEN if found.status == "unsolvable" else Status.UNSOLVABLE_INCOMPLETELY


class HstarEngine(Engine, OneshotPlannerMixin):  # type: ignore[misc]
    """Its `params` are the options of `Task.solve`. Without any, it proves its plan cheapest."""

    def __init__(self, **options: Unpack[FormulaOptions]) -> None:
        Engine.__init__(self)
        OneshotPlannerMixin.__init__(self)
        self._options = options

    @property
    def name(self) -> str:
        return "hstar"

    @staticmethod
    def supported_kind() -> ProblemKind:
        return ProblemKind(_FEATURES.split(), version=2)

    @staticmethod
    def supports(problem_kind: ProblemKind) -> bool:
        return bool(problem_kind <= HstarEngine.supported_kind())

    @staticmethod
    def satisfies(optimality_guarantee: OptimalityGuarantee) -> bool:
        return True

    def _solve(
        self,
        problem: Problem,
        heuristic: Any = None,
        timeout: float | None = None,
        output_stream: IO[str] | None = None,
    ) -> PlanGenerationResult:
        if heuristic is not None:
            warnings.warn("hstar derives its own heuristic, and ignores this one", stacklevel=2)
        writer = PDDLWriter(problem, rewrite_bool_assignments=True)
        options = self._options.copy()
        if timeout is not None:
            options["time_limit"] = timeout
        try:
            task = Task(writer.get_domain(), writer.get_problem())
        except ValueError as error:
            refusal = [LogMessage(LogLevel.ERROR, str(error))]
            return PlanGenerationResult(Status.UNSUPPORTED_PROBLEM, None, self.name, log_messages=refusal)
        found = task.solve(**options)
        if output_stream:
            print(found, file=output_stream)
        named = ([writer.get_item_named(name) for name in step[1:-1].split()] for step in found.plan or [])
        actions = [ActionInstance(action, objects) for action, *objects in named]
        return PlanGenerationResult(
            _status(found, bool(problem.quality_metrics)),
            SequentialPlan(actions, problem.environment) if found else None,
            self.name,
            metrics={"engine_internal_time": str(found.seconds), "expanded_states": str(found.expanded)},
            log_messages=[LogMessage(LogLevel.INFO, str(found))],
        )


get_environment().factory.add_engine("hstar", __name__, HstarEngine.__name__)
