"""What the server prints as it starts: where phones find it, and where its data is."""

import click
import segno

from server.lan.presence import Presence, own_address


def print_banner(presence: Presence, is_new_database: bool) -> None:
    settings, address = presence.settings, presence.address()
    own = own_address(settings)
    here = presence.local_address() or own
    click.echo(f"Knock is at {here}")
    if address is None:
        click.echo("This computer is on no network, so phones cannot reach it yet.")
    else:
        if address != here:
            click.echo(f"Its QR codes and links carry {address}")
        try:
            segno.make(address, micro=False).terminal(compact=True)
        except UnicodeEncodeError:
            segno.make(address, micro=False).terminal()
    if own != here:
        click.echo(f"On this computer, use {own}")
    for other in presence.interfaces():
        if other != presence.interface():
            click.echo(f"If phones cannot connect, try --interface {other.ip} ({other.name})")
    if presence.authority and presence.interfaces():
        click.echo(f"Its lasting name is {presence.authority.name}. To install, tap Install Knock.")
        click.echo(f"The certificate's SHA-256 is {presence.authority.fingerprint()}")
    if is_new_database:
        click.echo(f"Made a new, empty database: {settings.db.resolve()}")
        click.echo("If you have run Knock before, stop it and name your database with --db.")
    else:
        click.echo(f"The database is {settings.db.resolve()}")
