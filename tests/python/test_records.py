"""Records, answers and tables that Python's objects hold."""

import numpy as np
import pandas
import pytest

import bitmaze


def verdicts(maze, answers):
    return bitmaze.check([[maze]] * len(answers), answers).verdict.tolist()


@pytest.mark.parametrize(
    "first", ["Answer", "path", "index,path", '{"id":1,"path":"RR"}', "[", "\ud83d"]
)
def test_no_answer_in_a_list_moves_the_others(first):
    assert verdicts("S.E", [first, "RR", "R"]) == ["illegal", "optimal", "incomplete"]


def test_an_empty_answer_is_missing():
    assert verdicts("S#E", ["", " \n", None, pandas.NA, np.nan]) == ["missing"] * 5
    assert verdicts("S#E", [[], -1, "no route"]) == ["optimal"] * 3


def test_answers_keep_their_forms():
    answers = [2.0, np.int64(2), ["R", "R"], np.array([[0, 0], [0, 1], [0, 2]]), {"path": "RR"}]
    assert verdicts("S.E", answers) == ["optimal"] * 5
    assert bitmaze.check(["S.", "#E"], ["So\n#E"]).verdict.tolist() == ["optimal"]


def test_a_data_frame_is_read_as_its_table():
    frame = pandas.DataFrame({"maze": ["000110000", "000000000"]})
    for mazes in (frame, frame["maze"], frame.assign(id=["a", "b"])):
        assert bitmaze.solve(mazes).length.tolist() == [4, 4]
    frame = pandas.DataFrame(
        {
            "board": [np.zeros((40, 40), dtype=int)] * 2,
            "start": [(0, 1), None],
            "goal": [[0, 3], None],
        }
    )
    assert bitmaze.solve(frame, field="board").length.tolist() == [2, None]
    for cells in ([[0, 0], [1, 0]], [["S", "."], ["#", "E"]]):
        assert bitmaze.solve(pandas.DataFrame(cells, columns=["a", "b"])).length.tolist() == [2]


def test_a_dict_keeps_the_rules_of_records():
    grid = [[0, 0, 0], [0, 0, 0]]
    records = [
        {"grid": grid, "from": (0, 1), "to": np.array([0, 2]), "note": "\ud83d"},
        {"grid": grid, "inicio": (0, 1)},
        {"grid": grid, "k": 1},
    ]
    assert bitmaze.solve(records).length.tolist() == [1, None, None]
    log = [{"grid": grid, "answer": 3, "completion": "RR"}]
    with pytest.raises(ValueError, match="answer-field"):
        bitmaze.check(log)
    assert bitmaze.check(log, answer_field="completion").verdict.tolist() == ["incomplete"]


def test_the_arrays_of_mazes_may_be_replaced():
    mazes = bitmaze.generate("open", 5, count=2)
    mazes.goals = np.array([[0, 1], [0, 2]])
    assert bitmaze.solve(mazes).length.tolist() == bitmaze.solve(mazes[:]).length.tolist() == [1, 2]
    mazes.walls = np.ones_like(mazes.walls)
    assert bitmaze.solve(mazes).status.tolist() == ["blocked"] * 2
    mazes.starts = np.array([[0, 0]])
    with pytest.raises(ValueError, match="starts"):
        bitmaze.solve(mazes)
