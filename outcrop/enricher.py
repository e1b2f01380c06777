"""The plugin contract: everything that an enricher or a reader sees, and what it must give back.

A plugin is a subclass of `PageEnricher`, `DocumentEnricher`, `PassageEnricher` or `Reader`, named
by an `outcrop.enrichers` entry point or defined in a file that the `plugins` setting lists. It is
built once in each worker process, so load models on first use and keep them.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

import numpy as np
from PIL import Image
from pydantic import BaseModel, ConfigDict, FiniteFloat, StrictStr, TypeAdapter

from outcrop.errors import UnreadableFile as UnreadableFile
from outcrop.shapes import UNSURE as UNSURE
from outcrop.shapes import BoreholeLog as BoreholeLog
from outcrop.shapes import Box as Box
from outcrop.shapes import Cell as Cell
from outcrop.shapes import Groundwater as Groundwater
from outcrop.shapes import Item as Item
from outcrop.shapes import Layer as Layer
from outcrop.shapes import Spot as Spot
from outcrop.shapes import Table as Table

if TYPE_CHECKING:
    from outcrop.settings import Settings

WHOLE_PAGE: Box = (0.0, 0.0, 1.0, 1.0)
LOST = "\ufffd"
IMAGE_PIXELS = 12_000_000
ITEM_COLUMNS = frozenset({"id", "document", "title", "url", "location", "entries", "has_vector"})

Role = Literal["meaning", "further meanings", "confidence", "stamp"]
"""What Outcrop itself uses a field for. A plugin that takes over a built-in field keeps its role.

meaning: each passage's `Vector`, for search by meaning
further meanings: each passage's vectors by the name of their model, for an index to switch to
confidence: from 0 to 1, how well a page was read; Status lists the poor ones
stamp: the page that marks a document as confidential; Status lists the public ones
"""


# What a plugin provides


@dataclass(frozen=True)
class Field:
    """The kind of a provided value, which decides how it is checked, stored and indexed."""

    shown: bool = field(default=True, kw_only=True)
    """False for a bulky step on the way, which a document's JSON then leaves out."""
    role: Role | None = field(default=None, kw_only=True)

    def check(self, value: Any) -> Any:
        """The value as it will be stored. Raises ValueError or TypeError for a wrong shape."""
        raise TypeError("use a subclass of Field")


@dataclass(frozen=True)
class Data(Field):
    """Stored and handed to later enrichers, but not indexed. `shape` is a type annotation."""

    shape: Any = Any

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.shape)

    def check(self, value: Any) -> Any:
        return self._adapter.validate_python(value)


@dataclass(frozen=True)
class Keywords(Field):
    """A list of strings: searchable, filterable and, with `facet`, counted beside the results."""

    facet: bool = False

    def check(self, value: Any) -> list[str]:
        return Data(list[StrictStr]).check(value)


@dataclass(frozen=True)
class Text(Field):
    """A string whose words are searchable."""

    def check(self, value: Any) -> str:
        return Data(StrictStr).check(value)


@dataclass(frozen=True)
class Number(Field):
    def check(self, value: Any) -> float:
        return Data(FiniteFloat).check(value)


@dataclass(frozen=True)
class Geo(Field):
    """A GeoJSON geometry in WGS 84, or a Shapely one. Searches by area look at it."""

    def check(self, value: Any) -> dict[str, Any]:
        from outcrop.geo.geometry import valid_geometry

        return valid_geometry(value)


@dataclass(frozen=True)
class Vector(Field):
    """Compared by cosine, and so stored at unit length."""

    dimensions: int

    def check(self, value: Any) -> np.ndarray:
        vector = np.asarray(value, dtype=np.float32)
        if vector.shape != (self.dimensions,):
            raise ValueError(f"expected {self.dimensions} numbers, not the shape {vector.shape}")
        length = np.linalg.norm(vector)
        if not 0 < length < math.inf:
            raise ValueError("a vector must be finite and not all zero")
        return (vector / length).astype(np.float16)


@dataclass(frozen=True)
class Labels(Field):
    """A list of dicts whose entry `key` holds a label, or a list of them, to filter by."""

    key: str = "label"
    scheme: str | None = None
    """The entry that names the label's scheme, if there are several. Each then needs a `score`."""
    main: str | None = None
    """The scheme whose labels stand without its name."""

    def check(self, value: Any) -> list[dict[str, Any]]:
        entries = Data(list[dict[str, Any]]).check(value)
        for name in (self.key, self.scheme, "score") if self.scheme else (self.key,):
            if not all(name in entry for entry in entries):
                raise ValueError(f"each entry needs `{name}`")
        return entries


@dataclass(frozen=True)
class Items(Field):
    """A list of `Item`s, or of dicts with their entries. They get an index and pages of their own."""

    shape: type[Item] = Item
    words: str = "words"
    """The entry whose text is searched."""
    dimensions: int | None = None
    """Of their vectors, if they have any."""
    least_cosine: float = 0.6
    """Below it, an item's vector does not answer the one that `encode_query` gives."""

    def check(self, value: Any) -> list[dict[str, Any]]:
        return [self._checked(item) for item in Data(list[self.shape]).check(value)]  # type: ignore[name-defined]

    def _checked(self, item: Item) -> dict[str, Any]:
        x0, y0, x1, y1 = item.box
        if not (0 <= x0 <= x1 <= 1 and 0 <= y0 <= y1 <= 1):
            raise ValueError("a box is x0, y0, x1, y1 as fractions of the page")
        if taken := sorted(ITEM_COLUMNS.intersection(dict(item))):
            raise ValueError(f"Outcrop gives each item its `{taken[0]}`, so rename that entry")
        if (item.lon is None) != (item.lat is None):
            raise ValueError("a position needs both `lon` and `lat`")
        if abs(item.lon or 0) > 180 or abs(item.lat or 0) > 90:
            raise ValueError("`lon` and `lat` must be in degrees")
        # The defaults of a subclass are stored too, since only the plugin knows them.
        own = item.model_dump(mode="json", exclude={"vector"})
        blank = Item(box=item.box).model_dump()
        entries = {n: v for n, v in own.items() if n in item.model_fields_set or v != blank.get(n)}
        if item.vector is not None:
            if not self.dimensions:
                raise ValueError("items with a vector need `dimensions`")
            entries["vector"] = Vector(self.dimensions).check(item.vector)
        return entries


# What a reader makes of a file


class Word(NamedTuple):
    text: str
    box: Box


class Line(NamedTuple):
    words: Sequence[Word]
    turn: int = 0
    """Degrees by which the writing is turned clockwise on the page: 0, 90, 180 or 270."""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def text_of(lines: Sequence[Line]) -> str:
    return "\n".join(line.text for line in lines)


@dataclass
class TextLayer:
    """The text that a file itself holds for a page."""

    text: str = ""
    lines: Sequence[Line] = ()
    unmapped: float = 0.0
    """The share of its characters that have no meaning in Unicode."""
    printed: Sequence[Sequence[Line]] = ()
    """For each font, the runs of words that are seen on the page, with `LOST` for such characters.

    OCR only proofreads these. It may replace any other text, as a layer hidden behind a scan.
    """


class Picture(NamedTuple):
    """A part of a page that may show words which the text layer lacks."""

    box: Box
    scale: float = 1.0
    """The scale for `Sheet.render` that shows all its detail."""


class Sheet:
    """One page of a file. This base is a page of text alone."""

    size: tuple[int, int] | None = None
    """Pixels at scale 1 (a scan's own pixels), or None if the page has no look."""
    dpi: float | None = None
    """The resolution at scale 1 that the file claims."""
    notes: Sequence[str] = ()
    """What people have typed onto the page."""
    opens: tuple[Path, Source] | None = None
    """On the first page of a file or an attachment, that file. Outcrop sets it."""

    def __init__(self, text: str = "") -> None:
        self._text = text

    @cached_property
    def layer(self) -> TextLayer:
        return TextLayer(self._text)

    @cached_property
    def pictures(self) -> Sequence[Picture]:
        return [Picture(WHOLE_PAGE)] if self.size else []

    def render(self, scale: float, box: Box = WHOLE_PAGE) -> Image.Image:
        """That part of the page, in the mode `L` or `RGB`."""
        raise TypeError("this page has no image")


class Source(ABC):
    """An open file."""

    page_count: int
    metadata: Mapping[str, str] = {}
    """What the file says of itself: `title`, `author`, `created`, and `footprint`, which is
    the ground that it covers, as GeoJSON text in WGS 84."""
    attachments: Sequence[Path] = ()
    """Files inside it. Their pages follow its own."""

    @abstractmethod
    def sheet(self, number: int) -> Sheet:
        """A page, counted from 1."""

    def close(self) -> None:  # noqa: B027
        """Releases what the source holds."""


# What an enricher is given


@dataclass
class Page:
    """`page["name"]` is a required field's value. Only page enrichers have the sheet and image."""

    number: int
    values: dict[str, Any] = field(default_factory=dict)
    sheet: Sheet = field(default_factory=Sheet)
    hints: Mapping[str, Any] = field(default_factory=dict)
    """What an archivist asked for on this page: `rotation`, `language`."""

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    @property
    def text(self) -> str:
        return self.values.get("text") or ""

    @property
    def lines(self) -> list[Line]:
        """The field `lines` as typed objects."""
        return [
            Line([Word(text, tuple(box)) for text, box in words], turn)
            for words, turn in self.values.get("lines") or []
        ]

    @cached_property
    def image(self) -> Image.Image | None:
        """The whole page within `IMAGE_PIXELS`, rendered once for all enrichers."""
        if self.sheet.size is None:
            return None
        return self.sheet.render(min(1.0, math.sqrt(IMAGE_PIXELS / math.prod(self.sheet.size))))


@dataclass
class Document:
    """`document["name"]` is a required field's value; page enrichers' values are on the pages."""

    pages: list[Page]
    values: dict[str, Any] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    @cached_property
    def text(self) -> str:
        return "\n\n".join(page.text for page in self.pages)


# Plugins


class Options(BaseModel):
    """A plugin's table in `outcrop.toml`. Changing a value reruns the plugin."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Plugin:
    name: ClassVar[str]
    """A plugin with the name of a built-in one replaces it."""
    version: ClassVar[int | str]
    """Change it whenever the same input would give another result."""
    options: Options
    """Annotate this with your own subclass of `Options` to have settings."""

    def __init__(self, options: Options, settings: Settings) -> None:
        self.options, self.settings = options, settings

    def prepare(self) -> None:
        """Called at start, before any worker: download what the plugin needs."""

    def fingerprint(self) -> Any:
        """Everything besides version and inputs that the results depend on, as JSON values."""
        return self.options.model_dump(mode="json")


class Reader(Plugin, ABC):
    """Opens one kind of file."""

    priority: ClassVar[int] = 0
    """Readers are asked from the highest down. The built-in ones are below zero."""

    @abstractmethod
    def accepts(self, path: Path, head: bytes) -> bool:
        """Whether to open this file, whose first kilobytes are `head`."""

    @abstractmethod
    def open(self, path: Path) -> Source:
        """Raises `UnreadableFile` if the file is at fault."""


class Enricher(Plugin):
    """Runs after whatever provides the fields that it requires.

    One that both requires and provides a field refines it: it runs after the field's first
    provider and before all that only read it. A field that it leaves out reads as None.
    """

    requires: Set[str] = frozenset()
    """Fields of other enrichers, or `image` (a page's pixels) or `metadata` (the file's)."""
    may_use: ClassVar[Set[str]] = frozenset()
    """Fields that it requires only if an enricher provides them. See `page.values.get`."""
    provides: ClassVar[Mapping[str, Field]]
    may_wait: ClassVar[bool] = False
    """Whether a new document is searchable before this has run, and all that depends on it."""
    gives_way: ClassVar[bool] = False
    """Whether it is left out when another enricher is the first provider of one of its fields."""
    providers: Mapping[str, Enricher] = {}
    """For each required field, the enricher that gives its value. The chain fills this in."""

    def encode_query(self, query: str) -> Mapping[str, Any]:
        """By field, the vector with which a query is compared with passages or items."""
        return {}


class PageEnricher(Enricher, ABC):
    @abstractmethod
    def enrich(self, page: Page) -> Mapping[str, Any]: ...


class DocumentEnricher(Enricher, ABC):
    @abstractmethod
    def enrich(self, document: Document) -> Mapping[str, Any]: ...


class PassageEnricher(Enricher, ABC):
    """Works on a batch of the document's `passages`, so that a long one uses every core."""

    requires: Set[str] = frozenset({"passages"})

    @abstractmethod
    def enrich(self, passages: Sequence[str]) -> Mapping[str, Sequence[Any]]:
        """For each field, one value for each passage. Later enrichers get the whole list."""

    def encode_query(self, query: str) -> Mapping[str, Any]:
        """By default a query is encoded like a passage. Override this if the model has a prompt."""
        return {name: values[0] for name, values in self.enrich([query]).items()}
