"""Dry runs: on each common platform, every package in the lock has a wheel. Nothing is installed or run.

python check_platforms.py UV...
"""

import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
# The pairs that are missing have no numba wheel. docs/install.md states them.
PYTHONS = {
    "x86_64-manylinux_2_28": ("3.11", "3.12", "3.13", "3.14"),
    "aarch64-manylinux_2_28": ("3.11", "3.12", "3.13", "3.14"),
    "aarch64-apple-darwin": ("3.11", "3.12", "3.13", "3.14"),
    "x86_64-apple-darwin": ("3.11", "3.12", "3.13"),
    "x86_64-pc-windows-msvc": ("3.11", "3.12", "3.13", "3.14"),
    "aarch64-pc-windows-msvc": ("3.12", "3.13", "3.14"),
}


def main(*uv):
    failures = []
    with tempfile.TemporaryDirectory() as scratch:
        locked = Path(scratch, "pylock.toml")
        subprocess.run(
            [*uv, "export", "--quiet", "--locked", "--no-emit-project", "-o", locked], cwd=CHECKOUT, check=True
        )
        dry_run = [*uv, "pip", "install", "--quiet", "--dry-run", "--no-build", "--target", scratch, "-r", locked]
        for platform, versions in PYTHONS.items():
            for version in versions:
                if subprocess.run([*dry_run, "--python-platform", platform, "--python-version", version]).returncode:
                    failures.append(f"The lock does not install on {platform} with Python {version}.")
    sys.exit("\n".join(failures) or 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
