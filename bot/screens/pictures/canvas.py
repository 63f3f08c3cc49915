"""A palette image that can still be drawn on with smooth edges.

Drawing in RGB and quantizing afterwards costs more than the whole map. Here each pairing of a background
and an ink gets a short ramp in the palette, and a mask's coverage picks the step.
"""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

Colour = tuple[int, int, int]
Box = tuple[int, int, int, int]

_STEPS = 5
_STEP_OF = [round(coverage * _STEPS / 255) for coverage in range(256)]
_COVERED = [255 if step else 0 for step in _STEP_OF]


@cache
def _ramp_table(start: int) -> list[int]:
    return [start + step for step in _STEP_OF]


class Canvas:
    """One picture in progress. It has room for 42 pairings of colours."""

    def __init__(self, size: tuple[int, int], background: Colour) -> None:
        self._palette = [background]
        self._ramps: dict[tuple[Colour, Colour], int] = {}
        self._image = Image.new("L", size)
        self._draw = ImageDraw.Draw(self._image)

    def fill(self, box: Box, colour: Colour, radius: int = 0) -> None:
        """Paint a rectangle, whose right and bottom edges are exclusive."""
        if colour not in self._palette:
            self._palette.append(colour)
        left, top, right, bottom = box
        self._draw.rounded_rectangle((left, top, right - 1, bottom - 1), radius, self._palette.index(colour))

    def stamp(self, mask: Image.Image, x: int, y: int, ink: Colour, on: Colour) -> None:
        """Paint `ink` through a mask centred on (x, y), blending its edges towards `on`."""
        if (ink, on) not in self._ramps:
            self._ramps[ink, on] = len(self._palette)
            for step in range(_STEPS + 1):
                red, green, blue = (a + (b - a) * step // _STEPS for a, b in zip(on, ink, strict=True))
                self._palette.append((red, green, blue))
        corner = (x - mask.width // 2, y - mask.height // 2)
        self._image.paste(mask.point(_ramp_table(self._ramps[ink, on])), corner, mask.point(_COVERED, "1"))

    def png(self) -> bytes:
        """Finish the picture."""
        self._image.putpalette([channel for colour in self._palette for channel in colour])
        output = BytesIO()
        self._image.save(output, "PNG", compress_level=4)
        return output.getvalue()
