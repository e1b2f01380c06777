"""`outcrop models`."""

from typing import TYPE_CHECKING, Any

import click

from outcrop.cli import with_settings

if TYPE_CHECKING:
    from outcrop.settings import Settings

HEADLINE = ("accuracy", "accuracy_any", "macro_f1", "map", "ap50")
RERUN = "That enricher alone is run again by `up`, `watch` or `ingest`."


def card_lines(card: dict[str, Any]) -> list[str]:
    if not card["new"]:
        return [f"Trained on {card['examples']:,} examples, too few for a test split."]
    size = card["new"].get("examples") or card["new"]["pages"]
    return [f"{card['examples']:,} examples. On the {size:,} of the test split:"] + [
        f"  {side:<8}" + "  ".join(f"{n} {card[side][n]:.3f}" for n in HEADLINE if n in card[side])
        for side in ("new", "present")
        if card[side]
    ]


@click.group()
def models() -> None:
    """Choose among the trained models. NAME is a taxonomy, or `figures`."""


@models.command("list")
@with_settings
def list_models(settings: Settings) -> None:
    """List the trained models with their scores."""
    from outcrop.runtime.trained import Shelf

    shelves = [shelf for shelf in Shelf.all(settings) if shelf.versions]
    for shelf in shelves:
        for version in shelf.versions:
            card, mark = shelf.card(version), " (active)" * (version == shelf.activations[-1])
            click.echo(
                f"{shelf.folder.name} {version}{mark}, {card['trained']}: "
                + "\n".join(card_lines(card))
            )
    if not shelves:
        click.echo("Only the shipped models are in use. See `outcrop train`.")


@models.command()
@click.argument("name")
@click.argument("version", type=int)
@with_settings
def activate(settings: Settings, name: str, version: int) -> None:
    """Use this VERSION. 0 is the shipped model, or none."""
    from outcrop.runtime.trained import Shelf

    Shelf.of(settings, name).activate(version)
    click.echo(f"Activated. {RERUN}")


@models.command()
@click.argument("name")
@with_settings
def rollback(settings: Settings, name: str) -> None:
    """Go back to the model that was active before."""
    from outcrop.runtime.trained import Shelf

    version = Shelf.of(settings, name).roll_back()
    click.echo(
        f"Back at {f'version {version}' if version else 'the state before training'}. {RERUN}"
    )
