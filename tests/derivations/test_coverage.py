"""No displayed formula escapes, and a corrupted one is caught."""

import random
import re

import pytest
from book import PAGES, markdown, without_code_blocks
from derivations.mutation import fate, mutants, proved_formulas
from derivations.pages import proof_file, proof_for, proofs_of
from derivations.printed import HEADING_OR_FORMULA, formulas_in

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


@each_page
def test_every_formula_has_a_proof(page):
    for formula in formulas_in(page):
        proof_for(formula, page, proofs_of(page))


@each_page
def test_every_entry_finds_its_formula(page):
    for address in proofs_of(page):
        found = sum(formula.is_at(address) for formula in formulas_in(page))
        assert found == 1 or (found and not address.startswith("...")), (
            f"{address!r} finds {found} formulas. Reword or remove it "
            f"in {proof_file(page).name}."
        )


@each_page
def test_formulas_are_displayed_only_between_double_dollars(page):
    rest = HEADING_OR_FORMULA.sub("", without_code_blocks(markdown(page)))
    assert not re.findall(r"\$\$|\\begin\{|\\\[", rest)
    assert not re.findall(r"```\{?math", markdown(page))


@pytest.mark.parametrize("page", [*filter(formulas_in, PAGES)], ids=lambda p: p.stem)
def test_a_sample_of_corrupted_formulas_is_caught(page):
    corrupted = [
        (mutant, proof)
        for _, formula, proof in proved_formulas([page])
        for mutant in mutants(formula.tex)
    ]
    sample = random.Random(0).sample(corrupted, min(4, len(corrupted)))
    fates = {mutant: fate(mutant, proof) for mutant, proof in sample}
    assert "survived" not in fates.values(), "See 'Mutation' in docs/proofs.md."
    assert {"refuted", "no longer as quoted"} & set(fates.values())
