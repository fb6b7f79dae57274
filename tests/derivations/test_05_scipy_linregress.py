from derivations.meanings import ANY_CENTRE, FITTED

PROOFS = {
    "Rebuild the slope and intercept": FITTED,
    "...**deviation**": ANY_CENTRE,
    "Rebuild rvalue": FITTED,
    "Rebuild stderr and intercept_stderr": FITTED,
    "Rebuild pvalue": FITTED,
    "A small p-value is not a strong relationship": FITTED,
    "Exercise 5.3": FITTED,
}
