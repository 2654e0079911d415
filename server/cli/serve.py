"""`knock serve`, `knock backup` and `knock build`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from engine.types import T
from server.settings import Settings

_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def setting(flag: str, **details: Any) -> Callable[[T], T]:
    """An option that can also be given as a KNOCK_ variable."""
    variable = "KNOCK_" + flag[2:].split("/")[0].upper().replace("-", "_")
    option: Any = click.option(flag, envvar=variable, show_envvar=True, **details)
    return option


database_setting = setting(
    "--db", default="knock.db", type=click.Path(dir_okay=False, path_type=Path), help="SQLite file."
)


@click.command("serve")
@setting("--host", default="0.0.0.0", help="Address to listen on.")
@setting("--port", default=8000, type=click.IntRange(0, 65535), help="0 picks a free one.")
@database_setting
@setting("--cert", type=_EXISTING_FILE, help="PEM certificate, to serve HTTPS.")
@setting("--key", type=_EXISTING_FILE, help="The certificate's private key.")
@setting("--interface", help="Name or address of the network that the QR code points to.")
@setting("--public-url", help="The address for QR codes and links, behind a proxy.")
@setting("--proxies", type=click.IntRange(0, 9), help="Trusted proxies; by default, a local one.")
@setting("--redis", help="Redis URL, shared by several processes that serve one site.")
@setting("--pace", default=0.9, type=click.FloatRange(0, 60), help="Seconds before a bot plays.")
@setting("--away", default=90.0, type=click.FloatRange(0), help="Seconds before a bot covers.")
@setting("--keep-days", default=30.0, type=click.FloatRange(0), help="Life of an idle table.")
@setting("--limits/--no-limits", default=True, help="Rate limits; off only for load tests.")
@setting("--push-contact", help="A mailto: or https: address that push services may write to.")
@setting("--push-service", help="A further push service to trust, as an origin.")
@click.option("--open", "opens", is_flag=True, help="Open the host's page in a browser.")
def serve_command(opens: bool, **settings: Any) -> None:
    """Run the app."""
    if settings["key"] and not settings["cert"]:
        raise click.UsageError("--key needs --cert")
    from gevent import monkey

    monkey.patch_all()
    from server.host.launcher import serve_and_open
    from server.http_server import serve
    from server.proxy import public_address

    settings["public_url"] = public_address(settings["public_url"])
    (serve_and_open if opens else serve)(Settings(**settings))


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@database_setting
def backup_command(file: Path, db: Path) -> None:
    """Copy the database to FILE, safely, even while the server is running."""
    from server.store.backup import back_up

    back_up(db, file)
    click.echo(f"Copied {db} to {file}")


@click.command("build")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def build_command(folder: Path) -> None:
    """Write the offline app as static files for any HTTPS host."""
    from server.site.build import build_site, write_site

    folder.mkdir(parents=True, exist_ok=True)  # a bad folder is refused before the wait
    site = build_site(relay=False)
    write_site(site, folder)
    click.echo(f"Wrote {len(site)} files to {folder}")
