"""Options that several commands share."""

import click

stages = click.argument("stages", metavar="[STAGE]...", nargs=-1)
jobs = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(min=1),
    default=1,
    show_default=True,
    help="How many stages may run side by side.",
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="A Dask scheduler, for parsing and the logic stages."
)
