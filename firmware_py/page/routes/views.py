"""What every browser reads: the board, the state, the guide and the words."""

from importlib.resources import files

from firmware_py.lights.render import PHASES, ring_pixels
from firmware_py.lights.vocabulary import HEX_LEGEND, SEAT_LEGEND, Light
from firmware_py.locale import LANGUAGES, catalogue
from firmware_py.page.routing import Role, Routes
from firmware_py.page.views import state_for
from firmware_py.page.visit import Visit
from firmware_py.table.rules import GUIDE

routes = Routes()


@routes.get("/api/board", Role.PUBLIC)
async def board(visit: Visit) -> object:
    """What does not change while the daemon runs."""
    strip, site = visit.page.daemon.board.strip, visit.page.site
    panels = files("firmware_py.page") / "static" / "panels"
    return {
        "rings": strip.rings,
        "brightness": strip.brightness,
        "simulator": site.simulator is not None,
        "network": site.on_network,
        "languages": LANGUAGES,
        "words": catalogue(visit.viewer.language),
        "panels": sorted(each.name for each in panels.iterdir() if each.is_file()),
        "routes": sorted({route.path for route in visit.page.routes}),
    }


@routes.get("/api/state", Role.PUBLIC)
async def state(visit: Visit) -> object:
    return state_for(visit.page, visit.viewer)


@routes.get("/api/guide", Role.PUBLIC)
async def guide(visit: Visit) -> object:
    match, t = visit.glance.match, visit.viewer.t
    gestures = (*match.gestures.guide, *GUIDE) if match else GUIDE
    on_hexes = match.gestures.legend if match else HEX_LEGEND
    return {
        "gestures": [(t(to), t(do)) for to, do in gestures],
        "hex": [(t(meaning), _frames(light, 12)) for light, meaning in on_hexes],
        "seat": [(t(meaning), _frames(light, 24)) for light, meaning in SEAT_LEGEND],
    }


def _frames(light: Light, size: int) -> list[str]:
    phases = [None] if light.motion == "still" else range(PHASES)
    return [ring_pixels((light,), size, phase).hex() for phase in phases]
