"""dyce."""

from dyce import H, P  # noqa: F401


def plain(answer):
    return answer
