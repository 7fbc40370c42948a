"""The typed keywords are written out for type checkers. These tests hold them to the lab's tables."""

import json
from types import NoneType
from typing import get_args, get_type_hints

import pytest

from hstar import ExerciseOptions, FormulaOptions, GridRules, _native
from hstar.local import LocalOptions

METHOD, LIMITS, LOCAL, EXERCISE, RULES = json.loads(_native.option_tables())
TABLES = [
    (FormulaOptions, METHOD + LIMITS, {"memory_limit", "threads", "cancel"}),
    (LocalOptions, LOCAL, {"time_limit", "node_limit", "cancel"}),
    (ExerciseOptions, EXERCISE, set()),
    (GridRules, RULES, set()),
]
TYPES = {
    "switch": bool,
    "count": int,
    "count or word": int,
    "amount": float,
    "formula": str,
    "choice": str,
    "text": str,
}


@pytest.mark.parametrize(("keywords", "table", "others"), TABLES)
def test_the_keywords_are_the_options_with_their_types(keywords, table, others):
    hints = get_type_hints(keywords)
    assert hints.keys() - others == {option["name"] for option in table}
    for option in table:
        allowed = set(get_args(hints[option["name"]]) or [hints[option["name"]]]) - {NoneType}
        assert TYPES[option["kind"]] in allowed or allowed == set(option["choices"]), option
