"""Figures and tables in Markdown."""


def table(title, note, header, rows):
    """Rows are printed as they come, because some take a while."""
    print(f"\n## {title}\n\n{note}\n")
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |")


def duration(seconds):
    return f"{_figures(seconds)} s" if seconds >= 1 else f"{_figures(seconds * 1e3)} ms"


def size(count):
    return f"{_figures(count / 1e6)} MB" if count >= 1e6 else f"{_figures(count / 1e3)} kB"


def times(ratio):
    return f"{_figures(ratio)}×"


def _figures(value):
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"
