#!/bin/sh
# `hexref` on an installed board. Under sudo it works on the service's config and data.
export HEXREF_CONFIG="${HEXREF_CONFIG:-/etc/hexref/board.toml}"
if [ "$(id -u)" != 0 ]; then
    echo "Without sudo, this uses your own cards and matches, not the board's." >&2
    exec /opt/hexref/bin/hexref "$@"
fi
# Whatever root makes in the data folder must stay the service's to write.
trap 'chown -hR hexref: /var/lib/hexref' EXIT
trap : INT TERM HUP
XDG_DATA_HOME=/var/lib /opt/hexref/bin/hexref "$@"
