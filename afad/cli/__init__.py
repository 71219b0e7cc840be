"""The `afad` command. Each subcommand is a module, imported only when it is needed."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from afad.cli import process

if TYPE_CHECKING:
    import typer

COMMANDS = (
    "diacritize",
    "strip",
    "analyze",
    "lexicon",
    "review",
    "serve",
    "corpus",
    "evaluate",
    "train",
    "teach",
    "build-lexicon",
)


def application(arguments: list[str]) -> "typer.Typer":
    """A command's module has a function of its own name, or a `Typer` of subcommands."""
    import typer

    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="Restore the vowel marks of Arabic text.")(lambda: None)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        module = name.replace("-", "_")
        command = getattr(import_module(f"afad.cli.{module}"), module)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    process.stop_at_once()
    process.use_utf8()
    app = application(sys.argv[1:])
    with process.ending_cleanly():
        app(prog_name="afad")
