"""`hexref`, unchanged, but with its GPIO pins wired to a `Rig` in the parent process."""

from firmware_py.cli import main
from tests.wire.pins import join_rig

if __name__ == "__main__":
    join_rig()
    main()
