"""The draggable figure moves by mouse, touch and keys, and its numbers are right."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect
from pytest import approx

from helpers import fit_line, load_dataset
from helpers.dragging import draggable

X, Y = [1, 2, 3, 4, 5, 6], [0.9, 2.3, 3.2, 3.7, 4.8, 6.5]


@pytest.fixture
def show(browser):
    """Put a figure whose axes run from 0 to 10 on a page of its own."""
    with browser.new_page() as page:

        def show(x, y, **options):
            figure = draggable(x, y, xlim=(0, 10), ylim=(0, 10), alt="", **options)
            page.set_content(figure.markup)
            return page

        yield show


def grips(page):
    handles = page.locator(".drag-handle").all()
    places = [handle.get_attribute("aria-valuetext") for handle in handles]
    return np.array([re.findall(r"-?[\d.]+", place) for place in places], dtype=float)


def readout(page):
    text = page.locator(".drag-readout").inner_text().replace("−", "-")
    return [float(number) for number in re.findall(r"-?\d+\.\d+", text)]


def on_screen(page, across, up):
    """Where a place lies, given as shares of the axes."""
    page.locator(".drag-plot").scroll_into_view_if_needed()
    box = page.locator(".drag-plot").bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def drag(page, index, across, up):
    page.locator(".drag-handle").nth(index).hover()
    page.mouse.down()
    page.mouse.move(*on_screen(page, across, up))
    page.mouse.up()


def line_numbers(grips):
    line = fit_line(*grips.T)
    losses = [np.sum((Y - one.predict(X)) ** 2) for one in (line, fit_line(X, Y))]
    return [line.intercept, line.slope, *losses]


def cloud_numbers(grips):
    line = fit_line(*grips.T)
    return [line.r, line.slope]


def influence_numbers(grips):
    x, y = np.vstack([np.column_stack([X, Y])[:-1], grips]).T
    influence = sm.OLS(y, sm.add_constant(x)).fit().get_influence()
    last = influence.hat_matrix_diag, influence.resid, influence.cooks_distance[0]
    slopes = fit_line(x, y).slope, fit_line(x[:-1], y[:-1]).slope
    return [*(values[-1] for values in last), *slopes]


@pytest.mark.parametrize(
    ("move", "numbers"),
    [("line", line_numbers), ("points", cloud_numbers), ("last", influence_numbers)],
)
def test_the_readout_matches_fit_line_wherever_a_point_goes(show, move, numbers):
    page, rng = show(X, Y, move=move), np.random.default_rng(0)
    start = grips(page)
    for turn in range(5):
        assert readout(page) == approx(numbers(grips(page)), abs=0.00501)
        index, shares = turn % len(start), rng.uniform(size=2)
        drag(page, index, *shares)
        across = start[index, 0] if move == "line" else 10 * shares[0]
        assert grips(page)[index] == approx([across, 10 * shares[1]], abs=0.1)
    page.get_by_role("button", name="Reset").click()
    assert (grips(page) == start).all()
    assert readout(page) == approx(numbers(start), abs=0.00501)


def test_the_squares_are_square_and_their_areas_add_up_to_the_loss(show):
    page = show(X, Y, move="line")
    drag(page, 0, 0.1, 0.2)
    unit = page.locator(".drag-plot").bounding_box()["width"] / 10
    boxes = [square.bounding_box() for square in page.locator("rect").all()]
    widths, heights = np.array([[box["width"], box["height"]] for box in boxes]).T
    assert widths == approx(heights, rel=0.01)
    assert widths @ heights / unit**2 == approx(readout(page)[2], rel=0.01)


def test_keys_reach_a_target_and_an_undefined_r_is_called_so(show):
    page = show([3, 3, 3, 3.1], [1, 2, 3, 4], move="points", target=-0.77)
    status, point = page.get_by_role("status"), page.get_by_label("Point 4")
    expect(status).to_contain_text("Aim for r = −0.77")
    point.press("ArrowLeft")
    expect(status).to_contain_text("r = undefined, slope undefined")
    point.press("Shift+ArrowLeft")
    assert grips(page)[3].tolist() == [2.99, 4]
    expect(status).to_contain_text("You have it.")


def test_chapter_11_by_touch_and_what_its_answer_says(visit):
    page = visit("chapters/11-anscombe.html", phone=True, reduced_motion="reduce")
    # The tap comes first, because Chromium ignores one that follows a swipe.
    page.touchscreen.tap(*on_screen(page, 0.2, 0.9))
    expect(page.get_by_label("The extra point")).not_to_have_attribute(
        "aria-valuenow", "12"
    )
    assert grips(page)[0] == approx([5, 18], abs=0.2)

    touch = page.context.new_cdp_session(page).send
    start, end = on_screen(page, 0.2, 0.9), on_screen(page, 1.03, -0.03)
    for kind, places in [("Start", [start]), ("Move", [end]), ("End", [])]:
        points = [{"x": x, "y": y} for x, y in places]
        touch(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
        )
    expect(page.locator(".drag-handle")).to_have_attribute(
        "aria-valuetext", "x 25, y 0"
    )
    _, _, corner, slope, _ = readout(page)
    assert (round(corner), slope < 0) == (10, True)

    first = load_dataset("anscombe").query("dataset == 'I'")

    def cook(x, y):
        fit = sm.OLS([*first["y"], y], sm.add_constant([*first["x"], x])).fit()
        return fit.get_influence().cooks_distance[0][-1]

    frame = [(x, y) for x in range(0, 26, 5) for y in range(0, 21, 4)]
    assert max(frame, key=lambda place: cook(*place)) == (25, 0)
    assert max(cook(9, 0), cook(9, 20)) < 0.5
