"""Arranges a dungeon's floors side by side in a compact, nearly square space.

Each floor keeps its shape, with north up, and nests into the gaps that earlier ones leave. A floor that
sprawls is cut into patches. Lengths are in grid units: a room is ROOM units square.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isqrt, sqrt

ROOM = 4
TAB = 1

Point = tuple[int, int]
Square = tuple[int, int, int]  # x, y, floor

_GAP = 1
_SPANS = (10, 8, 7, 6, 5, 4)
_WIDEST = 14 * ROOM
# The board is a bit set in one integer, with a spare border so that margins never wrap round a row.
_BORDER = ROOM + _GAP
_STRIDE = _WIDEST + 2 * _BORDER
_ORIGIN = _BORDER * _STRIDE + _BORDER
# Cutting a floor makes it harder to follow, so it has to save space. Later cuts matter less than the first.
_CUT_COST = 0.42
_CROPPED_COST = 1.15


@dataclass(frozen=True, slots=True)
class Patch:
    """Consecutive rooms of one floor, starting with room index `first`, and the tab that labels them."""

    first: int
    rooms: tuple[Point, ...]
    tab: Point
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Layout:
    patches: tuple[tuple[Patch, Point], ...]
    width: int
    height: int


def arrange(squares: Sequence[Square]) -> Layout:
    """Try several cuts and widths, and keep the arrangement that shows the rooms largest."""
    floors = len({floor for _, _, floor in squares})
    cuts = dict.fromkeys(_cut(squares, span) for span in _SPANS)
    layouts = (layout for starts in cuts for layout in _packings(squares, starts))
    return min(layouts, key=lambda layout: _cost(layout, floors))


def _cut(squares: Sequence[Square], span: int) -> tuple[int, ...]:
    """Where each patch starts, if none may be more than `span` rooms across."""
    starts = [0]
    xs, ys = set[int](), set[int]()
    for index, (x, y, floor) in enumerate(squares):
        xs.add(x)
        ys.add(y)
        if floor != squares[starts[-1]][2] or max(max(xs) - min(xs), max(ys) - min(ys)) >= span:
            starts.append(index)
            xs, ys = {x}, {y}
    return tuple(starts)


def _patch(first: int, squares: Sequence[Square]) -> Patch:
    xs, ys, _ = zip(*squares, strict=True)
    left, top = min(xs), min(ys)
    rooms = tuple(((x - left) * ROOM, (y - top) * ROOM + TAB) for x, y, _ in squares)
    tab = (min(x for x, y in rooms if y == TAB), 0)
    return Patch(first, rooms, tab, (max(xs) - left + 1) * ROOM, (max(ys) - top + 1) * ROOM + TAB)


def _packings(squares: Sequence[Square], starts: tuple[int, ...]) -> Iterator[Layout]:
    ends = (*starts[1:], len(squares))
    patches = [_patch(start, squares[start:end]) for start, end in zip(starts, ends, strict=True)]
    shapes = [_shape(patch) for patch in patches]
    narrowest = max(*(patch.width for patch in patches), isqrt(len(squares)) * ROOM)
    for width in range(narrowest, _WIDEST + 1, 2):
        layout = _pack(patches, shapes, width)
        yield layout
        if layout.width > 1.5 * layout.height or len(patches) == 1:
            return


def _block(width: int, height: int) -> int:
    return ((1 << width) - 1) * ((1 << height * _STRIDE) - 1) // ((1 << _STRIDE) - 1)


# Every position at which another room's corner would be too close to a room.
_SHADOW = _block(2 * (ROOM + _GAP) - 1, 2 * (ROOM + _GAP) - 1)


def _shape(patch: Patch) -> tuple[list[int], int]:
    """A patch's rooms as bit offsets, and their joint shadow. The tab counts as one more room."""
    offsets = [y * _STRIDE + x for x, y in (*patch.rooms, patch.tab)]
    shadow = 0
    for offset in offsets:
        shadow |= _SHADOW << offset
    return offsets, shadow


def _pack(patches: Sequence[Patch], shapes: Sequence[tuple[list[int], int]], width: int) -> Layout:
    """Put each patch in the first place it fits, never higher than the one before, to keep them in order."""
    placed = []
    board = right = bottom = y = 0
    for patch, (offsets, shadow) in zip(patches, shapes, strict=True):
        blocked = 0
        for offset in offsets:
            blocked |= board >> offset
        places = _block(width - patch.width + 1, bottom + _GAP + 1 - y) << y * _STRIDE
        free = places & ~(blocked >> _ORIGIN)
        position = (free & -free).bit_length() - 1
        y, x = divmod(position, _STRIDE)
        board |= shadow << position + _ORIGIN - (ROOM + _GAP - 1) * (_STRIDE + 1)
        placed.append((patch, (x, y)))
        right, bottom = max(right, x + patch.width), max(bottom, y + patch.height)
    return Layout(tuple(placed), right, bottom)


def _cost(layout: Layout, floors: int) -> float:
    # The extra height is the heading and the legend.
    height = layout.height + 2
    width = max(layout.width, height)
    cost = width * max(height, width / 1.3) * (1 + _CUT_COST * sqrt(len(layout.patches) - floors))
    patch, (x, _) = layout.patches[-1]
    party_cropped = abs(2 * (x + patch.rooms[-1][0]) + ROOM - layout.width) + ROOM > height + 1
    return cost * _CROPPED_COST if party_cropped else cost
