"""What the user, and not the claims file, decides about a run."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Setting:
    """`folder` is the claims file's, and `store` holds the certificates.

    `fresh` solves in spite of them, and `save` then replaces them. `engine` overrules the file's engines.
    """

    folder: Path
    store: Path
    fresh: bool = False
    save: bool = False
    engine: str | None = None
