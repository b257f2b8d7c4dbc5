"""Where the boards that ship with the project are."""

from pathlib import Path


def instances_folder() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "instances" if (package / "instances").is_dir() else package.parent / "instances"
