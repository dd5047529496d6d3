"""Whether the input method runs, and why it was off in the fields that were last typed in."""

from collections.abc import Iterator

from jeepney import DBusAddress, MessageType, new_method_call
from jeepney.io.blocking import open_dbus_connection

from core.toolkit import HunaccentError, load_settings
from hunaccent_tui.desktop.ibus import setup
from hunaccent_tui.desktop.ibus.keys import OwnKeys

_PATIENCE = 10  # seconds


def examine() -> Iterator[str]:
    """It stops with an error at the first thing that is missing."""
    if (address := setup.ibus_address()) is None:
        raise HunaccentError("IBus is not running: make it your input method, and log in again")
    yield f"IBus {'.'.join(map(str, setup.ibus_version()))} is running."
    if not setup.is_known_to_ibus():
        raise HunaccentError("IBus does not know Hunaccent: run `hunaccent-ibus install`")
    own = OwnKeys.of(load_settings())
    yield f"{own.spellings} gives other spellings; {own.switch} switches a field on or off."
    if not (fields := _last_fields(address)):
        yield "Nothing has been typed yet: type in the field in question, and run this again."
        return
    # The first is usually the terminal that this command was typed in.
    yield "The fields last typed in, the latest first:"
    for client, why_off in fields:
        yield f"  {client or 'unnamed'}: {f'off, because {why_off}' if why_off else 'on'}"


def _last_fields(address: str) -> list[tuple[str, str]]:
    engine = DBusAddress("/", setup.BUS_NAME, setup.BUS_NAME)
    with open_dbus_connection(address, auth_timeout=_PATIENCE) as bus:
        reply = bus.send_and_get_reply(
            new_method_call(engine, setup.LAST_FIELDS), timeout=_PATIENCE
        )
    if reply.header.message_type is MessageType.error:
        raise HunaccentError("the input method is not running: switch to it with Super+Space")
    if not reply.body:
        raise HunaccentError("an older version of the input method is running: run `ibus restart`")
    return reply.body[0]
