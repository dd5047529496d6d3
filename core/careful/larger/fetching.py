"""Fetches the pretrained weights. Apart from training, nothing else uses the network."""

import hashlib
import os
from collections.abc import Callable
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.error import URLError
from urllib.request import Request, urlopen

from core.basics.errors import HunaccentError
from core.basics.messages import later

FILE_NAME = "model.safetensors"
_HUB = "https://huggingface.co"
_AT_ONCE = 1 << 20
_PATIENCE = 60  # seconds


class Source(NamedTuple):
    """The very file that the adapters were trained on."""

    name: str
    revision: str
    size: int
    sha256: str

    @property
    def url(self) -> str:
        hub = os.environ.get("HF_ENDPOINT") or _HUB
        return f"{hub.rstrip('/')}/{self.name}/resolve/{self.revision}/{FILE_NAME}"

    def is_in(self, path: Path) -> bool:
        return path.stat().st_size == self.size and sha256_of(path) == self.sha256


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fetch(source: Source, path: Path, show: Callable[[int], None]) -> None:
    """Go on from what `path` holds. `show` is told how many bytes are there."""
    with path.open("ab") as file:
        try:
            if file.tell() < source.size:
                request = Request(source.url, headers={"Range": f"bytes={file.tell()}-"})
                with urlopen(request, timeout=_PATIENCE) as response:
                    if response.status != HTTPStatus.PARTIAL_CONTENT:  # It sends the whole file.
                        file.seek(file.truncate(0))
                    while data := response.read(min(_AT_ONCE, source.size - file.tell())):
                        file.write(data)
                        show(file.tell())
            if file.tell() < source.size:
                raise ConnectionError(later("the connection closed early"))
        except (OSError, HTTPException, ValueError) as error:
            reason = error.reason if isinstance(error, URLError) else error
            raise HunaccentError(
                "cannot download {url}: {reason}. The same command goes on from here",
                url=source.url,
                reason=later(str(reason)),
            ) from error
