"""The dtviz command. Each subcommand has a module, loaded only when it is run."""

from importlib import import_module
from pathlib import Path
from typing import Any

import click

from dtviz.errors import InputError

COMMANDS = {
    "app": "Start the app in a browser. This is the default.",
    "tree": "Print a tree as text, JSON, rules, code or a diagram, or draw it.",
    "score": "Print a tree's accuracy or error, on held-out rows or on a second file.",
    "lesson": "Write an offline lesson: the player in one HTML file.",
    "site": "Write the examples, guided lessons and exercises as a static website.",
    "worksheet": "Write a worksheet or its solution, as HTML or LaTeX.",
    "quiz": "Write a bank of questions for Moodle or Canvas.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"dtviz.cli.{cmd_name}_command")
        command: click.Command = getattr(module, cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`dtviz`, `dtviz data.csv` and `dtviz --port 8600` all mean `dtviz app`."""
        first = args[0] if args else "-"
        ours = first in (*COMMANDS, *ctx.help_option_names, "--version")
        for_app = not ours and (first.startswith("-") or bool(Path(first).suffix))
        return super().parse_args(ctx, ["app", *args] if for_app else args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            from dtviz.export.outline import one_line

            raise click.ClickException(one_line(str(error))) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dtviz-stepper", prog_name="dtviz")
def main() -> None:
    """See how a decision tree is grown, one step at a time."""
