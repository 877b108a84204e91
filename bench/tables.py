"""How a benchmark reports: Markdown tables on standard output, and all else on standard error."""

import sys


def print_table(header, rows=()):
    """`rows` may be a generator, so that each appears once it is measured."""
    print()
    print_row(*header)
    print("|" + "---|" * len(header), flush=True)
    for cells in rows:
        print_row(*cells)


def print_row(*cells):
    """Adds to the table that was begun last."""
    texts = (" ".join(str(cell).split()).replace("|", r"\|") for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)


def note(*words):
    """Progress and detail, which do not belong in the manual."""
    print(*words, file=sys.stderr, flush=True)


def duration(seconds):
    """Two or three figures, in the unit that suits them: 38 µs, 2.9 ms, 102 ms, 1.25 s."""
    if abs(seconds) >= 0.9995:
        return f"{seconds:,.{2 if abs(seconds) < 10 else 0}f} s"
    value, unit = (1e3 * seconds, "ms") if abs(seconds) >= 0.9995e-3 else (1e6 * seconds, "µs")
    return f"{value:.{1 if abs(value) < 10 else 0}f} {unit}"


def megabytes(size):
    return f"{size / 1e6:,.0f} MB"
