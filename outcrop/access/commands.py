"""`outcrop users`."""

import sys
from typing import TYPE_CHECKING

import click

from outcrop.access.viewers import OWNER, ROLES
from outcrop.cli import with_settings

if TYPE_CHECKING:
    from outcrop.settings import Settings
    from outcrop.store import Store

ROLE = click.Choice(ROLES[1:])
name_argument = click.argument("name")
groups_option = click.option("--groups", metavar="A,B", help="The groups that they belong to.")


def _password() -> str:
    """Asked for, or read from a pipe. An argument would show in the list of processes."""
    if sys.stdin.isatty():
        return click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    return sys.stdin.readline().rstrip("\r\n")


def _warn_of_no_admin(store: Store) -> None:
    from outcrop.store.access import accounts

    if not (left := accounts.all_accounts(store)):
        click.echo("Now nobody can sign in. Add an account, or run `outcrop users off`.")
    elif not any(one.is_at_least("admin") for one in left):
        click.echo("No account is an admin, so nobody can open the Admin pages.", err=True)


@click.group()
def users() -> None:
    """Manage accounts. With the first one, everyone must sign in."""


@users.command()
@name_argument
@click.option("--role", type=ROLE, default="reader", help="[default: reader]")
@groups_option
@with_settings
def add(settings: Settings, name: str, role: str, groups: str | None) -> None:
    """Add an account. The password is asked for, or read from a pipe."""
    from outcrop.store import Store
    from outcrop.store.access import accounts

    store = Store.of(settings)
    accounts.add(store, OWNER, name, role, accounts.listed_groups(groups or ""), _password())
    click.echo(f"Added {name} as {role}.")
    _warn_of_no_admin(store)


@users.command("list")
@with_settings
def list_users(settings: Settings) -> None:
    """List the accounts."""
    from outcrop.store import Store
    from outcrop.store.access import accounts

    for user in accounts.all_accounts(Store.of(settings)):
        click.echo(f"{user.name}\t{user.role}\t{','.join(sorted(user.groups))}")


@users.command()
@name_argument
@click.option("--role", type=ROLE)
@groups_option
@with_settings
def change(settings: Settings, name: str, role: str | None, groups: str | None) -> None:
    """Change an account's role or groups."""
    from outcrop.store import Store
    from outcrop.store.access import accounts

    listed = None if groups is None else accounts.listed_groups(groups)
    accounts.change(store := Store.of(settings), OWNER, name, role, listed)
    click.echo(f"Changed {name}.")
    _warn_of_no_admin(store)


@users.command()
@name_argument
@with_settings
def passwd(settings: Settings, name: str) -> None:
    """Set a new password, which also ends the user's sessions and tokens."""
    from outcrop.store import Store
    from outcrop.store.access import accounts

    accounts.set_password(Store.of(settings), OWNER, name, _password())
    click.echo(f"Changed the password of {name}, and ended their sessions and tokens.")


@users.command()
@name_argument
@click.option("--revoke", is_flag=True, help="Revoke all their tokens instead.")
@with_settings
def token(settings: Settings, name: str, revoke: bool) -> None:
    """Print a new API token with this user's rights."""
    from outcrop.store import Store
    from outcrop.store.access import accounts

    if revoke:
        accounts.revoke_tokens(Store.of(settings), OWNER, name)
    click.echo("Revoked." if revoke else accounts.new_token(Store.of(settings), OWNER, name))


@users.command()
@name_argument
@with_settings
def remove(settings: Settings, name: str) -> None:
    """Remove an account with its tokens."""
    from outcrop.store import Store
    from outcrop.store.access import accounts

    accounts.remove(store := Store.of(settings), OWNER, name)
    click.echo(f"Removed {name}.")
    _warn_of_no_admin(store)


@users.command()
@with_settings
def off(settings: Settings) -> None:
    """Once no account is left, serve your own connections without signing in again."""
    from outcrop.store import Store
    from outcrop.store.access import accounts

    accounts.end_sign_in(Store.of(settings), OWNER)
    click.echo("Outcrop serves only you, on localhost.")
