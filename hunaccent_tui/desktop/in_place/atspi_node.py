"""An object on the accessibility bus. The numbers are those of atspi-constants.h."""

from typing import Any, NamedTuple

from jeepney import DBusAddress, MessageFlag, new_method_call
from jeepney.io.blocking import DBusConnection
from jeepney.wrappers import unwrap_msg

_TIME_LIMIT_SECONDS = 2.0
NEXT_PARAGRAPH, PREVIOUS_PARAGRAPH = 10, 11  # Relations.


class State:
    ACTIVE, EDITABLE, FOCUSED, MULTI_LINE, VISIBLE = 1 << 1, 1 << 7, 1 << 12, 1 << 17, 1 << 30


class Role:
    PASSWORD, TERMINAL, PARAGRAPH, HEADING, WEB_PAGE = 40, 60, 73, 83, 95
    TEXT_BOXES = (61, 79)
    BLOCKS = (PARAGRAPH, HEADING, 31, 32, 85, 105)  # and list, list item, section, quotation
    LONG_LISTS = (31, 33, 34, 55, 65, 66, 98)  # list, menu, menu bar, table, trees, list box


class Node(NamedTuple):
    bus: DBusConnection
    name: str
    path: str

    def call(self, interface: str, method: str, signature: Any = None, *arguments: Any) -> Any:
        """The answer's first value."""
        return next(iter(self.call_for_all(interface, method, signature, *arguments)), None)

    def call_for_all(self, interface: str, method: str, signature: Any, *arguments: Any) -> Any:
        address = DBusAddress(self.path, self.name, _full_name(interface))
        message = new_method_call(address, method, signature, arguments)
        message.header.flags |= MessageFlag.no_auto_start
        return unwrap_msg(self.bus.send_and_get_reply(message, timeout=_TIME_LIMIT_SECONDS))

    def get(self, interface: str, property: str) -> Any:
        properties = "org.freedesktop.DBus.Properties"
        return self.call(properties, "Get", "ss", _full_name(interface), property)[1]

    def children(self) -> "list[Node]":
        return [Node(self.bus, *address) for address in self.call("Accessible", "GetChildren")]

    def embedded_at(self, offset: int) -> "Node":
        index = self.call("Hypertext", "GetLinkIndex", "i", offset)
        link = Node(self.bus, *self.call("Hypertext", "GetLink", "i", index))
        return Node(self.bus, *link.call("Hyperlink", "GetObject", "i", 0))

    def related(self, relation: int) -> "Node | None":
        found = dict(self.call("Accessible", "GetRelationSet")).get(relation)
        return Node(self.bus, *found[0]) if found else None

    def has_selection(self) -> bool:
        return self.call("Text", "GetNSelections") > 0

    def role(self) -> int:
        return self.call("Accessible", "GetRole")

    def has(self, state: int) -> bool:
        return bool(self.call("Accessible", "GetState")[0] & state)

    def offers(self, interface: str) -> bool:
        return _full_name(interface) in self.call("Accessible", "GetInterfaces")

    def pid(self) -> int:
        daemon = Node(self.bus, "org.freedesktop.DBus", "/org/freedesktop/DBus")
        return daemon.call(daemon.name, "GetConnectionUnixProcessID", "s", self.name)


def _full_name(interface: str) -> str:
    return interface if "." in interface else f"org.a11y.atspi.{interface}"
