import gzip

import pytest
from book import NOTEBOOKS, cells


@pytest.mark.parametrize(
    ("kind", "fewest", "limit"),
    [("slider-figure", 8, 25_000), ("drag-figure", 3, 8_000)],
)
def test_moving_figures_are_many_and_light(kind, fewest, limit):
    weights = {
        (path.stem, cell.execution_count): len(gzip.compress(markup.encode()))
        for path in NOTEBOOKS
        for cell in cells(path, "code")
        for output in cell.outputs
        if kind in (markup := output.get("data", {}).get("text/html", ""))
    }
    assert {place: size for place, size in weights.items() if size > limit} == {}
    assert len(weights) >= fewest
