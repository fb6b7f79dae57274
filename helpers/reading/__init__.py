"""Read the named columns of a reader's own file, or say exactly why not.

There is one way through, and `columns` leads it. `text` or `workbook` turns bytes
into text, `rows` splits it, and `header` and `table` find where the table starts
and ends. `numbers` and `dates` convert its `cells`, and `summaries` looks for
totals and averages among the results.
"""

from helpers.reading.columns import read_columns

__all__ = ["read_columns"]
