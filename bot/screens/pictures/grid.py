"""Rows of equal cells, each row centred."""

from collections.abc import Iterator


def centres(
    cells: int, columns: int, size: tuple[int, int], middle: int, top: int
) -> Iterator[tuple[int, int]]:
    width, height = size
    for index in range(cells):
        row, column = divmod(index, columns)
        in_row = min(columns, cells - row * columns)
        yield middle + (2 * column + 1 - in_row) * width // 2, top + row * height + height // 2
