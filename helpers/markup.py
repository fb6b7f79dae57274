"""Output that is HTML in a notebook and plain text anywhere else."""

from dataclasses import dataclass

WIDTH = 72  # of a printed message


@dataclass(frozen=True, repr=False)
class Output:
    """A notebook displays `markup`, and `print` shows `text`."""

    markup: str
    text: str

    def _repr_html_(self) -> str:
        return self.markup

    def __repr__(self) -> str:
        return self.text
