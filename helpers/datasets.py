"""The small data sets that ship with the book. `DATA` is their folder."""

from pathlib import Path

import pandas as pd

DATA = Path(__file__).parent / "data"


def load_dataset(name: str) -> pd.DataFrame:
    """Return a fresh copy of one of the book's data sets, such as "penguins".

    Column names carry their units. The book's data page lists and credits the
    sets, and an unknown name gets an error that lists them too.
    """
    known = sorted(path.stem for path in DATA.glob("*.csv"))
    if name not in known:
        raise ValueError(f"No data set is named {name!r}. Choose from {known}.")
    return pd.read_csv(DATA / f"{name}.csv")
