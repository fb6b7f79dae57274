"""Read the named columns of a reader's own file, or say exactly why not.

There is one way through, and `columns` leads it. `text` or `workbook` turns bytes
into text, `header` finds the names, and `splitting` makes the rest a `table`.
`extent` picks out the data by the `kinds` of their `cells`, `numbers` and `dates`
convert them, and `summaries` weighs each row's `labels` and `statistics`.
"""

from helpers.reading.columns import read_columns

__all__ = ["read_columns"]
