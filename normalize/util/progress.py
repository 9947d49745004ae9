"""Progress bars on stderr. They are drawn only inside an `enable_progress` block."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import ExitStack, contextmanager
from functools import cached_property

lazy from rich import progress
lazy from rich.console import Console

_INITIAL_DELAY_SECONDS = 0.5
"""A loop that ends sooner shows no bar, and so does not import rich."""
_REFRESH_INTERVAL_SECONDS = 0.1


class _ProgressDisplay(ExitStack):
    """A context whose progress bars are created on first access and erased on exit."""

    @cached_property
    def bars(self) -> progress.Progress:
        bars = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
        )
        return self.enter_context(bars)


_active_displays: list[_ProgressDisplay] = []


@contextmanager
def enable_progress(enabled: bool = True) -> Iterator[None]:
    """Let `track_progress` draw bars inside the block, if `enabled` is true and stderr is a terminal.

    Print results after the block, because the bars overwrite terminal lines.
    """
    if not (enabled and os.isatty(2)):
        yield
        return
    with _ProgressDisplay() as display:
        _active_displays.append(display)
        try:
            yield
        finally:
            _active_displays.pop()


def track_progress[T](
    items: Iterable[T],
    description: str,
    total: int | None = None,
    get_completed: Callable[[], int] | None = None,
) -> Iterator[T]:
    """Yield `items` unchanged, and update a progress bar if progress is enabled.

    The bar counts items, unless `get_completed` returns the completed part of `total` in another unit.

    >>> list(track_progress("ab", "Reading"))
    ['a', 'b']
    """
    if not _active_displays:
        return iter(items)
    if total is None and isinstance(items, Sized):
        total = len(items)
    return _iterate_with_bar(_active_displays[-1], items, description, total, get_completed)


def _iterate_with_bar[T](
    display: _ProgressDisplay,
    items: Iterable[T],
    description: str,
    total: int | None,
    get_completed: Callable[[], int] | None,
) -> Iterator[T]:
    task_id = None
    next_refresh_time = time.monotonic() + _INITIAL_DELAY_SECONDS
    for item_count, item in enumerate(items, 1):
        yield item
        if (now := time.monotonic()) >= next_refresh_time and display in _active_displays:
            next_refresh_time = now + _REFRESH_INTERVAL_SECONDS
            if task_id is None:
                task_id = display.bars.add_task(description, total=total)
            completed = get_completed() if get_completed else item_count
            display.bars.update(task_id, completed=completed, refresh=True)
    if task_id is not None:
        display.bars.remove_task(task_id)
