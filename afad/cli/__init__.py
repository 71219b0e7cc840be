"""The `afad` command. Each subcommand is a module, imported only when it is needed."""

import io
import sys
from importlib import import_module

import typer

from afad.errors import AfadError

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


def application(arguments: list[str]) -> typer.Typer:
    """A command's module has a function of its own name, or a `Typer` of subcommands."""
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
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        application(sys.argv[1:])(prog_name="afad")
    except AfadError as error:
        sys.exit(f"afad: {error}")
    except OSError as error:
        subject = f"{error.filename}: " if error.filename else ""
        sys.exit(f"afad: {subject}{error.strerror or error}.")
