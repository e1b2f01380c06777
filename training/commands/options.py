"""Options that several commands of training share."""

from pathlib import Path

import click

EXISTING = click.Path(exists=True, path_type=Path)
taxonomy_option = click.option(
    "--taxonomy", required=True, metavar="NAME", help="survey, egu, or one of your own."
)
corrections_option = click.option(
    "--corrections", is_flag=True, help="Learn from what was confirmed in the browser."
)
trials_option = click.option(
    "--trials", type=click.IntRange(0), default=0, help="Search so many random hyperparameters."
)
report_option = click.option(
    "--report", type=click.Path(dir_okay=False, path_type=Path), help="Write an HTML report here."
)
type_field_option = click.option(
    "--type-field", metavar="NAME", help="The field of a COCO box that holds its type."
)
