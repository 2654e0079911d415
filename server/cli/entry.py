"""The entry point of the `knock` command."""

import os
import sys

import click

from server.cli.group import knock


def main() -> None:
    """Runs the command line. Every failure that input can cause ends as one line on stderr."""
    try:
        knock.main(prog_name="knock", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        click.echo("knock: " + " ".join(error.format_message().split()), err=True)
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        sys.exit(f"knock: {error.filename or 'error'}: {error.strerror}")
