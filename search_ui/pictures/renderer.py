"""Gives pictures of pages from the cache, and has the helpers draw those that it lacks."""

import io
import tempfile
import threading
from contextlib import closing
from pathlib import Path
from queue import LifoQueue
from typing import IO, Any
from weakref import WeakValueDictionary

from PIL import Image

from outcrop.enricher import Box
from outcrop.model.paths import signature
from outcrop.runtime.picture_cache import PictureCache
from outcrop.settings import Settings
from search_ui.pictures.helpers import Helper, scale_for
from search_ui.pictures.pyramid import Pyramid

HELPERS, PAGE_SECONDS = 2, 120


class Renderer:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._cache = settings, PictureCache(settings)
        self._helpers = [Helper(settings) for _ in range(HELPERS)]
        self._idle: LifoQueue[Helper] = LifoQueue()
        for helper in self._helpers:
            self._idle.put(helper)
        self._one_pdf, self._one_lock = threading.Lock(), threading.Lock()
        self._locks: WeakValueDictionary[Path, threading.Lock] = WeakValueDictionary()

    def warm_up(self) -> None:
        self._helpers[-1].start()

    def page(self, path: Path, number: int, width: int, box: Box, turn: int = 0) -> bytes:
        """A JPEG of this part. `width` is the one that it has before it is turned clockwise."""
        key = path, signature(path.stat()), number
        place = self._cache.place(*key, width, box)
        if self._cache.has(place) or (
            not self._cache.has(self._cache.place(*key))
            and self._draw(place, PAGE_SECONDS, "part", path, number, width, box)
        ):
            picture = place.read_bytes()
        else:
            picture = self.tile(path, number, width, box)
        if turn:
            upright = Image.open(io.BytesIO(picture)).rotate(-turn, expand=True)
            upright.save(data := io.BytesIO(), "JPEG", quality=82)
            picture = data.getvalue()
        return picture

    def tile(self, path: Path, number: int, width: int, box: Box) -> bytes:
        """As `page`, but always from the pyramid, for one of many parts of the same page."""
        pyramid = self.pyramid(path, number)
        scale = scale_for(pyramid.size, width, box)
        size = (round((box[n + 2] - box[n]) * pyramid.size[n] * scale) or 1 for n in (0, 1))
        return pyramid.part(box, *size).jpegsave_buffer(Q=82, keep="none")

    def pyramid(self, path: Path, number: int) -> Pyramid:
        place = self._cache.place(path, signature(path.stat()), number)
        if not self._cache.has(place):
            self._draw(place, self._settings.limits.step_seconds, "pyramid", path, number)
        return Pyramid(place)

    def searchable_pdf(self, path: Path, document_id: str) -> IO[bytes]:
        scratch = tempfile.TemporaryDirectory(dir=self._settings.private_folder("run"))
        with self._one_pdf, scratch, closing(Helper(self._settings)) as helper:
            target = Path(scratch.name, "searchable.pdf")
            helper.call(self._settings.limits.step_seconds, "pdf", path, document_id, target)
            return target.open("rb")

    def close(self) -> None:
        for helper in self._helpers:
            helper.close()

    def _draw(self, place: Path, seconds: float, job: str, *arguments: Any) -> bool:
        """Draws a picture once, however many ask for it meanwhile. The job may decline."""
        with self._one_lock:
            lock = self._locks.setdefault(place, threading.Lock())
        with lock, self._cache.scratch() as scratch:
            if self._cache.has(place):
                return True
            helper, target = self._idle.get(), scratch / "picture"
            try:
                helper.call(seconds, job, *arguments, target)
            finally:
                self._idle.put(helper)
            if is_drawn := target.exists():
                self._cache.keep(target, place)
            return is_drawn
