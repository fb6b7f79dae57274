"""Turn a test file's PROOFS table into one test for each formula on its page."""

import pytest
from book import PAGES
from derivations.pages import proof_file, proof_for
from derivations.printed import formulas_in
from derivations.proving import prove


def pytest_pycollect_makeitem(collector, name, obj):
    if name != "PROOFS":
        return None
    (page,) = (page for page in PAGES if proof_file(page) == collector.path)

    def make_test(number, formula):
        return pytest.Function.from_parent(
            collector,
            name=f"formula_{number}[{formula.section}]",
            callobj=lambda: prove(formula.tex, proof_for(formula, page, obj)),
        )

    return [make_test(*numbered) for numbered in enumerate(formulas_in(page), 1)]
