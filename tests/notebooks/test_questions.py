"""Quick questions and predictions keep the forms in docs/writing.md."""

import re

import pytest
from book import NOTEBOOKS, cells, markdown, tags

TEACHING = [path for path in NOTEBOOKS if "\n## Exercises" in f"\n{markdown(path)}"]
FOLD = r"<details><summary>([^\n]+)</summary>\n\n((?:(?!</details>).)+)\n\n</details>"
QUESTION = rf"\*\*Quick question\.\*\* (?:(?!<details>).)+\n(?:\n{FOLD}){{3,4}}"


def quick_questions(path):
    sources = (cell.source.strip() for cell in cells(path, "markdown"))
    return [source for source in sources if "**Quick question" in source]


def moves(cell):
    outputs = (output.get("data", {}) for output in cell.get("outputs", []))
    return any("<script>" in data.get("text/html", "") for data in outputs)


@pytest.mark.parametrize("path", TEACHING, ids=lambda path: path.stem)
def test_quick_questions_have_one_right_option_and_a_reply_to_each(path):
    questions = quick_questions(path)
    assert len(questions) in (2, 3)
    for question in questions:
        assert re.fullmatch(QUESTION, question, re.S), question
        options, replies = zip(*re.findall(FOLD, question, re.S), strict=True)
        assert not re.search(r"[$`]", "".join(options)), "an option is not Markdown"
        verdicts = sorted(reply.partition(". ")[0] for reply in replies)
        assert verdicts == ["Correct"] + ["Not quite"] * (len(options) - 1), question


def test_neither_place_nor_length_gives_the_right_option_away():
    places, longest = [], []
    for path in TEACHING:
        for question in quick_questions(path):
            options, replies = zip(*re.findall(FOLD, question, re.S), strict=True)
            place = [reply.startswith("Correct") for reply in replies].index(True)
            places.append(place)
            longest.append(options[place] == max(options, key=len))
    assert max(map(places.count, places)) <= len(places) / 2
    assert sum(longest) <= len(places) / 2


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_moving_figure_lies_between_its_question_and_a_folded_answer(path):
    every = cells(path)
    for place, cell in enumerate(every):
        assert moves(cell) == (tags(cell) == ["hide-input"]), cell.source
        if moves(cell):
            assert cell.source.startswith("# Drawing code for the figure below\n")
            assert cell.metadata.jupyter.source_hidden
            assert every[place - 1].source.startswith("**Predict.** ")
            answer = re.fullmatch(FOLD, every[place + 1].source.strip(), re.S)
            assert answer and answer[1] == "Answer", every[place + 1].source
