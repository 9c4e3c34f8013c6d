"""Files as people save them."""

from pathlib import Path

from engine.errors import UnreadableError

MOST_BYTES = 32 * 2**20
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp932", "euc_jp", "cp1252"]


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except FileNotFoundError:
        raise UnreadableError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise UnreadableError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > most:
        raise UnreadableError(f"{path} is over the limit of {most // 2**20} MiB. Make it smaller.")
    return content


def decode(content: bytes, path: Path) -> str:
    """The text, with no byte order mark and every line ending as a line feed."""
    from charset_normalizer import from_bytes

    # Ids and numbers belong to no language, so no reading is to score for looking like one.
    readings = from_bytes(
        content, cp_isolation=_ENCODINGS, preemptive_behaviour=False, language_threshold=1.1
    )
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if best is None or "\0" in str(best):
        raise UnreadableError(f"{path} is not a text file. Save it as UTF-8 text.")
    return str(best).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)
