"""A shape or some text, ready to be stamped in any colour."""

from PIL import Image

STEPS = 5

_STEPPED = [round(coverage * STEPS / 255) * 255 // STEPS for coverage in range(256)]
_TOUCHED = [255 if coverage else 0 for coverage in _STEPPED]


class Stencil:
    """Making one costs more than stamping it, so they are cached and shared. Never draw on one."""

    __slots__ = ("coverage", "height", "silhouette", "width")

    def __init__(self, mask: Image.Image) -> None:
        self.width, self.height = mask.size
        self.coverage = mask.point(_STEPPED)
        self.silhouette = mask.point(_TOUCHED, "1")

    def corner(self, x: int, y: int) -> tuple[int, int]:
        """Where its top left goes, to centre it on (x, y)."""
        return x - self.width // 2, y - self.height // 2
