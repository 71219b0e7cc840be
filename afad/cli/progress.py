from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int, float | None], None]]:
    """A bar in a terminal, and a line for each hundredth of the work in a log."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    losses: list[float] = []
    logged = 0
    with Progress(console=console, disable=not console.is_terminal) as bar:
        task = bar.add_task(title)

        def update(done: int, total: int, loss: float | None) -> None:
            nonlocal logged
            status = f"{title}: {done} of {total}"
            if loss is not None:
                losses.append(loss)
                status += f", loss {sum(losses) / len(losses):.4f}"
            bar.update(task, completed=done, total=total, description=status)
            if 100 * done // total > logged:
                logged = 100 * done // total
                losses.clear()
                if not console.is_terminal:
                    console.print(status)

        yield update
