"""Commands that start the daemon."""

from pathlib import Path
from typing import Annotated

import typer

from firmware_py.cli.common import Data, data_folder, reported

app = typer.Typer()


@app.command()
def run(
    config: Annotated[Path, typer.Option(metavar="FILE", help="The board's board.toml.")],
    data: Data = None,
) -> None:
    """Referee on real hardware."""
    from contextlib import ExitStack, closing

    from engine.errors import InvalidError, UnreadableError
    from engine.hexes import TOUCHING
    from firmware_py.page.server import PageServer
    from firmware_py.page.site import Site
    from firmware_py.service import open_daemon, serve, sole_use, table_settings
    from firmware_py.sounds import Sounds
    from hw.buzzer import Buzzer
    from hw.config import BoardError, ConfigError, load_config
    from hw.real import open_board

    with reported(), ExitStack() as stack:
        try:
            wanted = load_config(config)
            settings = table_settings(wanted)
            folder = data_folder(data or (Path(wanted.data) if wanted.data else None))
            stack.enter_context(sole_use(folder))
            board = open_board(wanted, TOUCHING)
            pin = wanted.lights.buzzer
            buzzer = None if pin is None else stack.enter_context(closing(Buzzer(pin)))
        except ConfigError as error:
            raise UnreadableError(str(error)) from None
        except BoardError as error:
            raise InvalidError(str(error)) from None
        daemon = stack.enter_context(open_daemon(board, folder, settings))
        if buzzer:
            daemon.on_change.append(Sounds(daemon.table, buzzer.sound).follow)
        if wanted.page.enabled:
            try:
                site = Site(folder, wanted.page.host, wanted.page.port)
                stack.enter_context(closing(PageServer(daemon, site)))
            except InvalidError as error:
                typer.echo(f"{error} The table plays on without it.", err=True)
        serve(daemon)
