"""The root of the command line, and the options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(
    help="Greenroom puts AI characters on a live stream.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # its boxes would double the time that --help takes
)

Config = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Default: greenroom.toml, if there is one.")
]
Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Holds the token, the log and the list of plugins."),
]
Port = Annotated[int | None, typer.Option(min=0, max=65535, help="The control room's port.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Print a link; open nothing.")]
Record = Annotated[Path | None, typer.Option(metavar="FILE.wav", help="Record the programme.")]
Seconds = Annotated[
    float | None, typer.Option("--for", min=0, metavar="SECONDS", help="Stop after this long.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for a script.")]


def built_in_commands() -> set[str]:
    """No plugin may take these names. Plugins' own are added only when one of them may run."""
    commands = [each.name or each.callback for each in app.registered_commands]
    groups = [each.name for each in app.registered_groups]
    return {str(getattr(each, "__name__", each)) for each in [*commands, *groups]}
