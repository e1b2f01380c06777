"""The core works out lithologies, since it must do so again when a person corrects a layer."""

from outcrop.model.boreholes.lithology import complete

__all__ = ["complete"]
