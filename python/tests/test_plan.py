import pickle
import random

import pytest
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.shortcuts import (
    BoolType,
    Fluent,
    InstantaneousAction,
    IntType,
    MinimizeActionCosts,
    Not,
    Object,
    OneshotPlanner,
    PlanValidator,
    Problem,
    UserType,
)

import hstar
import hstar.unified_planning

DOMAIN = """(define (domain lamps) (:predicates (lit ?x))
  (:action light :parameters (?x) :precondition (not (lit ?x)) :effect (lit ?x)))"""
PROBLEM = "(define (problem two) (:domain lamps) (:objects a b) (:init (lit a)) (:goal (and (lit a) (lit b))))"


def test_a_task_is_text_or_files(tmp_path):
    (tmp_path / "domain (1).pddl").write_text(DOMAIN, encoding="utf-16")
    (tmp_path / "plan.txt").write_text("(light b)\n")
    domain = str(tmp_path / "domain (1).pddl")
    assert hstar.plan.solve(domain, PROBLEM).plan == hstar.plan.solve(DOMAIN + PROBLEM).plan == ["(light b)"]
    assert hstar.plan.verify(domain, PROBLEM, tmp_path / "plan.txt")
    assert hstar.plan.verify(DOMAIN, PROBLEM, "(light a)").condition == "(not (lit a))"
    with pytest.raises(ValueError, match=r'the problem: line 1, column 62: the predicate "lti" is unknown'):
        hstar.plan.Task(DOMAIN, PROBLEM.replace("(lit a)", "(lti a)").replace("(:init", "(:init "))
    with pytest.warns(UserWarning, match="another domain"):
        hstar.plan.Task(DOMAIN, PROBLEM.replace("lamps", "bulbs"))
    with pytest.raises(ValueError, match="a name or a formula"):
        hstar.plan.solve(DOMAIN, PROBLEM, heuristic=lambda state: 0)


def test_a_task_is_traced_audited_compared_and_pickled():
    task = hstar.plan.example("blocks")
    assert "(holding c)" in str(task.trace(heuristic="hmax"))
    assert (task.audit("lmcut").admissible, task.audit("hadd").admissible) == (True, False)
    assert task.explain(["(unstack c a)"]).estimates["goal_count"] == 2
    runs = hstar.compare([task, hstar.plan.example("river")], algorithm="astar", heuristic=["hmax", "pdb"])
    assert [run["cost"] for run in runs] == [6, 6, 7, 7]
    assert pickle.loads(pickle.dumps(task.without("clear"))).solve().cost == 4
    assert hstar.plan.example("8-puzzle").solve(node_limit=3).status == "limit"


def roads(seed):
    """A tour of some towns, and the same as a graph of which have been seen."""
    chance = random.Random(seed)
    town = UserType("Town")
    at, seen = Fluent("At", BoolType(), town=town), Fluent("seen", BoolType(), town=town)
    toll = Fluent("toll", IntType(), a=town, b=town)
    go = InstantaneousAction("Go to", a=town, b=town)
    go.add_precondition(at(go.a) & Not(seen(go.b)))
    for fluent, value in [(at(go.a), False), (at(go.b), True), (seen(go.b), True)]:
        go.add_effect(fluent, value)
    problem = Problem("tour")
    for fluent, usual in [(at, False), (seen, False), (toll, 1)]:
        problem.add_fluent(fluent, default_initial_value=usual)
    towns = [Object(f"Town {number}", town) for number in range(4)]
    tolls = {(a, b): chance.randrange(1, 20) for a in towns for b in towns}
    problem.add_objects(towns)
    problem.add_action(go)
    for fluent, value in [(at(towns[0]), True), (seen(towns[0]), True), *((toll(*k), v) for k, v in tolls.items())]:
        problem.set_initial_value(fluent, value)
    for own in towns:
        problem.add_goal(seen(own))
    problem.add_quality_metric(MinimizeActionCosts({go: toll(go.a, go.b)}))

    def steps(path):
        return [((*path, own), tolls[path[-1], own]) for own in towns if own not in path]

    return problem, hstar.ucs((towns[0],), steps, lambda path: len(path) == len(towns)).cost


def test_it_is_an_engine_of_unified_planning():
    problem, least = roads(1)
    with OneshotPlanner(name="hstar") as planner, PlanValidator(name="sequential_plan_validator") as validator:
        found = planner.solve(problem)
        assert found.status == Status.SOLVED_OPTIMALLY
        assert list(validator.validate(problem, found.plan).metric_evaluations.values()) == [least]
        assert planner.solve(problem, timeout=0).status == Status.TIMEOUT
        with OneshotPlanner(name="hstar", params={"algorithm": "greedy"}) as quick:
            assert quick.solve(problem).status == Status.SOLVED_SATISFICING
        problem.add_goal(problem.fluent("At")(problem.object("Town 0")))
        assert planner.solve(problem).status == Status.UNSOLVABLE_PROVEN


def test_a_result_is_saved_and_verified_and_an_explanation_printed(tmp_path):
    task = hstar.plan.example("blocks")
    found = task.solve()
    found.save(tmp_path / "plan.txt")
    assert task.verify(found).cost == task.verify(tmp_path / "plan.txt").cost == 6
    assert "  * (unstack c a)\n" in str(task.explain())
    with pytest.raises(ValueError, match="has found none"):
        task.verify(task.solve(node_limit=1))
    with pytest.raises(FileNotFoundError, match="gives that example"):
        hstar.plan.Task("blocks")


def test_a_cost_may_have_an_exponent():
    domain = DOMAIN.replace(":effect (lit ?x)", ":effect (and (lit ?x) (increase (total-cost) 1.5E-05))")
    problem = PROBLEM[:-1] + "(:metric minimize (total-cost)))"
    assert hstar.plan.solve(domain, problem).cost == 0.000015
    with pytest.raises(ValueError, match="up to 6 digits"):
        hstar.plan.Task(domain.replace("E-05", "E-06"), problem)
