"""A progress bar for a command's long work."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(unit: str, title: str = "") -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how much is done, and of how much. The bar shows only on a terminal."""
    if not sys.stderr.isatty():  # which spares a script the time of the import
        yield lambda done, total: None
        return
    from tqdm import tqdm

    with tqdm(desc=title, unit=unit, leave=False, delay=0.3) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
