"""Pair each page's formulas with the PROOFS table in its test file."""

from importlib import import_module
from pathlib import Path


def proof_file(page):
    return Path(__file__).with_name(f"test_{page.stem.replace('-', '_')}.py")


def proofs_of(page):
    if not proof_file(page).exists():
        return {}
    return import_module(f"derivations.{proof_file(page).stem}").PROOFS


def proof_for(formula, page, proofs):
    """An entry for the formula itself comes before one for its whole section."""
    addresses = [address for address in proofs if formula.is_at(address)]
    assert addresses, (
        f"{page.name} displays a formula with no proof:\n  {formula.tex}\n"
        f"In tests/derivations/{proof_file(page).name}, add to PROOFS\n"
        f'  "{formula.section}": FITTED,\n'
        "or whatever its symbols mean there. See docs/proofs.md."
    )
    return proofs[max(addresses, key=lambda address: address != formula.section)]
