"""Who may reach a server. An archive may be confidential, so by default only its owner."""

import ipaddress
import re
from dataclasses import dataclass, field

from extractor.errors import AskwhoError

SHORTEST_PASSWORD = 8

_HOST_AND_PORT = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")


def host_name(host: str) -> str | None:
    """A Host header without its port and brackets, in lower case. None if it is malformed."""
    match = _HOST_AND_PORT.fullmatch(host.lower())
    return (match[1] or match[2]).removesuffix(".") if match else None


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name.lower() == "localhost"


@dataclass(frozen=True)
class Access:
    """Cannot be made in a way that shares an archive with no password, unless it is public."""

    address: str = "127.0.0.1"  # to listen on
    allowed_hosts: tuple[str, ...] = ()
    password: str | None = field(default=None, repr=False)
    public: bool = False
    token: str | None = field(default=None, repr=False)
    proxy: str = "127.0.0.1"  # the only peer that is believed when it says a request was HTTPS

    def __post_init__(self) -> None:
        for host in self.allowed_hosts:
            if not host_name(host):
                raise AskwhoError(
                    f"--allow-host {host!r} is not a host name. "
                    "Give the name alone, such as archive.example.org or [2001:db8::7]."
                )
        try:
            ipaddress.ip_address(self.proxy)
        except ValueError:
            raise AskwhoError(
                f"--proxy {self.proxy!r} is not an IP address. Give the one that your proxy has."
            ) from None
        if self.password is not None and self.public:
            raise AskwhoError("A public server takes no password. Drop --public or the password.")
        if self.password is not None and len(self.password) < SHORTEST_PASSWORD:
            raise AskwhoError(
                f"The password is too short. Use at least {SHORTEST_PASSWORD} characters."
            )
        shared = self.allowed_hosts or not is_loopback(self.address)
        if shared and self.password is None and not self.public:
            raise AskwhoError(
                "This would open the archive to other machines. Set a password with "
                "--password-file and serve through an HTTPS proxy, or pass --public to let "
                "anyone read it."
            )

    @property
    def needs_token(self) -> bool:
        """Loopback is open to every account on the machine."""
        return self.password is None and not self.public

    def allows(self, host: str) -> bool:
        """Checking the Host header stops other sites from reading us by DNS rebinding."""
        name = host_name(host)
        return name is not None and (
            is_loopback(name) or name in map(host_name, self.allowed_hosts)
        )
