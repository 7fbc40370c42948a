import json
import pickle

import numpy as np
import pandas as pd
import pytest

import hstar
from hstar import tiles

ROWS = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]


@pytest.mark.parametrize(
    "board",
    [
        "867254301",
        "8 6 7\n2 5 4\n3 _ 1",
        ROWS,
        (8, 6, 7, 2, 5, 4, 3, None, 1),
        np.array(ROWS, np.uint8),
        np.asfortranarray(ROWS, float),
        np.array(ROWS).ravel(),
        tiles.Board(ROWS),
    ],
)
def test_every_form_of_a_board_gives_the_commands_answer(board, command):
    found, printed = tiles.solve(board), json.loads(command("tiles", "solve", "867254301", "--json"))
    shared = (
        "status",
        "cost",
        "optimal",
        "moves",
        "straight_runs",
        "lower_bound",
        "goal",
        "board",
        "reason",
        "algorithm",
    )
    assert [found.to_dict()[name] for name in shared] == [printed[name] for name in shared]
    assert found.path[-1] == tiles.Board("123456780")


def test_goals_options_and_batches():
    assert 'goal="spiral"' in tiles.solve("283164705").reason
    for goal in ("spiral", "123804765", [1, 2, 3, 8, 0, 4, 7, 6, 5]):
        assert tiles.solve("283164705", goal=goal).moves == "UULDR"
    assert tiles.solve([1, 2, 3, 4, 0, 5], size="3x2").moves == "R"
    boards = [tiles.scramble("4x3", "spiral", moves=moves, seed=1) for moves in range(20)]
    assert [found.cost for found in tiles.solve_all(boards)] == list(range(20))
    assert tiles.solve(tiles.solve("283164705", "spiral").path[2]).moves == "LDR"
    assert repr(tiles.scramble(np.int64(2), "spiral", moves=0)) == "Board('1 2/0 3', goal='spiral')"
    assert tiles.scramble(goal=ROWS).size == "3x3"
    assert tiles.solve_all([]) == []
    big = tiles.solve(tiles.scramble(12, seed=1), time_limit=0.5)
    assert big.board.apply(big.moves).tiles == (*range(1, 144), 0)
    assert not big.optimal


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: tiles.solve("1 2 3/4 5 6/7 7 0"), ValueError, "7 appears twice"),
        (lambda: tiles.solve(""), ValueError, "one board"),
        (lambda: tiles.solve([]), ValueError, "2x2"),
        (lambda: tiles.solve([[1, 2], [0]]), ValueError, "equally long"),
        (lambda: tiles.solve([1, 2, 3, 4, 5, 0]), ValueError, "size"),
        (lambda: tiles.solve([1, 2.5, 3, 0]), ValueError, "no tile 2.5"),
        (lambda: tiles.solve([1, -2, 3, 0]), ValueError, "no tile -2"),
        (lambda: tiles.solve(tiles.Board(ROWS), size=4), ValueError, "is 3x3"),
        (lambda: tiles.solve(7), TypeError, "a board is"),
        (lambda: tiles.solve(ROWS, goal="1 2/3 0"), ValueError, "goal"),
        (lambda: tiles.solve(ROWS, heuristic="manhatan"), ValueError, "manhattan"),
        (lambda: tiles.solve(ROWS, heuristic=7), TypeError, "string"),
        (lambda: tiles.solve(ROWS, algorithm="greedy", optimal=True), ValueError, "prove"),
        (lambda: tiles.scramble(2, moves=7), ValueError, "6"),
        (lambda: tiles.Board(ROWS).apply("UDD"), ValueError, "move 3"),
    ],
)
def test_bad_input_names_its_cause(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_a_file_keeps_its_goal_and_a_checkpoint_its_work(tmp_path, command):
    (tmp_path / "boards.json").write_text('{"board": "283164705", "goal": "spiral"}', encoding="utf-16")
    [board] = pickle.loads(pickle.dumps(tiles.load(tmp_path / "boards.json")))
    assert tiles.solve(board).cost == 5
    hard, file = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", tmp_path / "progress"
    assert tiles.solve(hard, checkpoint=file, node_limit=100).status == "limit"
    assert json.loads(command("tiles", "solve", hard, "--checkpoint", file, "--json"))["cost"] == 52
    with pytest.raises(ValueError, match="another board"):
        tiles.solve(ROWS, checkpoint=file)


def test_traces_audits_and_comparisons(tmp_path, command):
    trace = tiles.trace("283164705", "spiral")
    trace.save(tmp_path / "tree.svg")
    assert (tmp_path / "tree.svg").read_text() == command(
        "tiles", "trace", "283164705", "--goal", "spiral", "--format", "svg"
    )
    assert [step["expanded"]["f"] for step in trace.steps[1:]] == [5] * 5
    found = tiles.audit("pairwise_conflict", against="manhattan")
    assert (found.states, found.admissible, found.against[0]["dominates"]) == (181_440, False, True)
    runs = hstar.compare(["023156478", ROWS, ROWS], algorithm=["astar", "hill-climb"], weight=[1, 2], lookahead=3)
    frame = pd.DataFrame(runs)
    assert (len(frame), list(frame.optimal_cost.unique()), list(frame.line.unique())) == (9, [4, 31], [1, 2, 3])
    assert "Hill climbing, move by move" in pickle.loads(pickle.dumps(runs))._repr_html_()


def test_results_pickle_and_draw():
    found = tiles.solve(ROWS)
    assert pickle.loads(pickle.dumps(found)) == found
    assert found._repr_html_().count("<svg") == 32
    assert found.board._repr_html_().count("<text") == 8


def test_verify_gives_the_commands_answer(command):
    for moves in ("DDRR", "RLDDRR", "U2L2", "DDR"):
        printed = json.loads(command("tiles", "verify", "023156478", moves, "--json"))
        checked = tiles.verify("023156478", moves)
        assert {name: getattr(checked, name) for name in printed} == printed | {"board": tiles.Board("023156478")}
        assert bool(checked) == printed["valid"]
    assert tiles.verify("023156478", np.array([1, 4, 7, 8]), notation="numbers").optimal
    assert tiles.verify("283164705", ["up", "up", "left", "down", "right"], "spiral").cost == 5
    assert 'with notation="tile"' in tiles.verify("023156478", "UULL", notation="blank").reason
    with pytest.raises(ValueError, match="blank-runs"):
        tiles.verify("023156478", "DDRR", notation="arrows")
    with pytest.raises(TypeError, match="moves are"):
        tiles.verify("023156478", None)


def test_a_board_may_come_with_its_goal(tmp_path):
    assert tiles.solve("Start  Goal\n1 0 2  0 1 2\n3 4 5  3 4 5\n6 7 8  6 7 8").moves == "L"
    pair = "102345678\n012345678"
    for goal in (None, "spiral"):
        with pytest.raises(ValueError, match='give goal="blank-first"'):
            tiles.solve(pair, goal)
    assert tiles.solve(pair, "blank-first").moves == tiles.solve(pair, range(9)).moves == "L"
    (path := tmp_path / "pair.txt").write_text(pair)
    with pytest.warns(UserWarning, match='give goal="blank-first"'):
        assert len(tiles.load(path)) == 2
    assert [found.cost for found in tiles.solve_all(tiles.load(path, goal="blank-first"))] == [1, 0]


def test_the_shortest_solutions_are_counted_and_listed():
    found = tiles.solve("867254301", list=100)
    assert (found.solutions, len(set(found.listed)), found.listed[0]) == (40, 40, found.moves)
    assert all(tiles.verify("867254301", moves, notation="blank").cost == 31 for moves in found.listed)
    batch = tiles.solve_all(["0 3/2 1", "1 2/3 0", "2 1/3 0", "1 1"], all_optimal=True)
    assert [(own.solutions, own.listed) for own in batch] == [(2, None), (1, None), (None, None), (None, None)]
    assert tiles.solve("867254301").solutions is None
    with pytest.raises(ValueError, match="all_optimal has a method of its own"):
        tiles.solve("867254301", all_optimal=True, algorithm="astar")


def test_a_goal_may_name_only_some_tiles():
    first_row = "1 2 3/? ? ?/? ? ?"
    found = tiles.solve("023156487", first_row)
    assert (found.moves, found.optimal, found.goal) == ("D", True, first_row)
    assert tiles.verify("023156478", "DDRR", first_row).shorter_moves == "D"
    assert tiles.Board("023156487").is_solvable(first_row)
    assert not tiles.Board("023156487").is_solvable("12345678?")
    with pytest.raises(ValueError, match="has a method of its own"):
        tiles.solve("023156478", first_row, algorithm="astar")
