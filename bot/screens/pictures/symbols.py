"""The map's symbols, as masks. They are cached and shared between threads, so never draw on one."""

import math
from collections.abc import Callable
from functools import cache

from PIL import Image, ImageDraw

# A symbol draws itself on a 100 by 100 square, which is then shrunk to smooth it.
Symbol = Callable[[ImageDraw.ImageDraw], None]


@cache
def mask(symbol: Symbol, size: int, turn: int = 0) -> Image.Image:
    """Render a symbol, turned anticlockwise by `turn` degrees."""
    image = Image.new("L", (100, 100))
    symbol(ImageDraw.Draw(image))
    return image.rotate(turn).resize((size, size), Image.Resampling.BOX)


def waves(draw: ImageDraw.ImageDraw) -> None:
    for y in (22, 50, 78):
        for x in range(6, 95):
            crest = y + 7 * math.cos((x - 6) * math.tau / 44)
            draw.ellipse((x - 6, crest - 6, x + 6, crest + 6), 255)


def plunge(draw: ImageDraw.ImageDraw) -> None:
    draw.polygon([(8, 50), (92, 50), (50, 98)], 255)
    draw.rectangle((32, 32, 68, 50), 255)
    draw.rectangle((32, 15, 68, 24), 255)
    draw.rectangle((32, 2, 68, 7), 255)


def monster(draw: ImageDraw.ImageDraw) -> None:
    draw.rounded_rectangle((10, 22, 90, 98), 30, 255)
    for side in (-1, 1):
        draw.polygon([(50 + side * 48, 0), (50 + side * 38, 52), (50 + side * 12, 26)], 255)
        draw.polygon([(50 + side * 32, 40), (50 + side * 5, 56), (50 + side * 26, 61)], 0)
    draw.polygon([(26, 69), (38, 79), (50, 69), (62, 79), (74, 69), (66, 89), (34, 89)], 0)


def grave(draw: ImageDraw.ImageDraw) -> None:
    draw.rounded_rectangle((18, 4, 82, 90), 31, 255, corners=(True, True, False, False))
    draw.rectangle((6, 86, 94, 98), 255)
    draw.rectangle((45, 22, 55, 72), 0)
    draw.rectangle((32, 36, 68, 46), 0)


def hole(draw: ImageDraw.ImageDraw) -> None:
    """A pair of legs vanishing into the floor."""
    draw.ellipse((0, 62, 99, 98), 255)
    draw.line([(44, 70), (28, 14), (8, 20)], 255, 13, "curve")
    draw.line([(56, 70), (68, 8), (90, 12)], 255, 13, "curve")


def thud(draw: ImageDraw.ImageDraw) -> None:
    spikes = [(step * math.tau / 16, 22 if step % 2 else 50) for step in range(16)]
    draw.polygon([(50 + reach * math.sin(a), 50 + reach * math.cos(a)) for a, reach in spikes], 255)


def pip(draw: ImageDraw.ImageDraw) -> None:
    draw.ellipse((4, 4, 95, 95), 255)


def empty_pip(draw: ImageDraw.ImageDraw) -> None:
    draw.ellipse((4, 4, 95, 95), outline=255, width=11)


def arrow(draw: ImageDraw.ImageDraw) -> None:
    """Points north."""
    draw.polygon([(50, 8), (98, 86), (50, 66), (2, 86)], 255)


@cache
def paper(size: int, tilt: int) -> Image.Image:
    """A post-it with one corner turned up, stuck on `tilt` degrees askew."""
    scale, margin = 3, 6
    near, far, fold = margin * scale, (margin + size) * scale, 13 * scale
    image = Image.new("L", (near + far, near + far))
    draw = ImageDraw.Draw(image)
    draw.polygon([(near, near), (far, near), (far, far - fold), (far - fold, far), (near, far)], 255)
    draw.polygon([(far, far - fold), (far - fold, far), (far - fold, far - fold)], 160)
    return image.rotate(tilt).reduce(scale)
