"""The one restorer of a worker."""

from functools import cache

from core import Restorer


@cache
def restorer() -> Restorer:
    return Restorer("full", personal_words=False)


def restore(text: str) -> str:
    return restorer().restore(text)
