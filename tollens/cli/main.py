"""The `tollens` command. Each command's module imports the library only when it runs."""

from importlib import import_module
from typing import Any

import click

from tollens.console import console

COMMANDS = (
    *("init", "use", "run", "schedule", "verify"),
    *("data", "logic", "show", "answer", "mine", "query"),
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"tollens.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        with console():
            return super().invoke(ctx)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tollens")
def main() -> None:
    """Logic put to work in NLP: logical reading comprehension and argument mining."""
