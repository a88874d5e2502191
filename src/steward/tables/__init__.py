"""Files as people save them.

A caller declares its columns and gets typed rows, or one line that says what to mend. The stages:
`sheets` (bytes to cells, with `workbooks` and `ofx`), `grid` (which sheet, and with `columns` which
column is which), `non_data_rows` (which rows are no records), `numbers` and `dates` (cells to
values), and `table`, which joins them. `statements` adds what only a bank's files need.
"""

from steward.tables.columns import Column, ColumnType
from steward.tables.hints import Hints
from steward.tables.table import Row, Table, read_table

__all__ = ["Column", "ColumnType", "Hints", "Row", "Table", "read_table"]
