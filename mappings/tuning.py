"""What an admin may tune in a search without rebuilding the index."""

from pydantic import BaseModel, ConfigDict, Field


class Tuning(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    text_model: str | None = None
    """One of `enrichers.further_embeddings.models`, in place of the built-in one."""
    word_weight: float = Field(0.28, ge=0)
    """What having all the words adds to a cosine."""
    root_weight: float = Field(0.1, ge=0)
    """What it adds to have words that begin alike, as géotopes and Geotope do."""
    page_share: float = Field(0.3, ge=0, le=1)
    """Of that, the part for having them on one page."""
    least_score: float = Field(0.64, ge=-1)
    """Below it, a document that lacks some of the words is no match."""
    title_boost: float = Field(0.3, ge=0)
    compound_boost: float = Field(0.6, ge=0)
    synonym_boost: float = Field(0.7, ge=0)
