"""What every ring shows, as layers of lights."""

from firmware_py.lights.vocabulary import Light


def resource_ring(seat: str) -> str:
    return f"{seat}-resource"


def score_ring(seat: str) -> str:
    return f"{seat}-score"


class Scene:
    """A ring that the board lacks, such as a third seat's, is simply not shown."""

    def __init__(self) -> None:
        self.rings: dict[str, tuple[Light, ...]] = {}
        self._claimed: set[str] = set()

    def add(self, ring: str, *lights: Light) -> None:
        self.rings[ring] = self.rings.get(ring, ()) + lights

    def only(self, ring: str, *lights: Light) -> None:
        self.rings[ring] = lights

    def claim(self, ring: str, *lights: Light) -> None:
        """Show something, such as a battle, that tidying and selection must not cover yet."""
        self.only(ring, *lights)
        self._claimed.add(ring)

    def is_claimed(self, ring: str) -> bool:
        return ring in self._claimed
