from ipaddress import IPv4Address

import ifaddr


def own_address() -> str | None:
    """Guesses this machine's address on a local network from its adapters. It sends nothing."""
    found = [
        IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # Routers hand out 192.168 and 10, while containers and VPNs mostly sit elsewhere.
    usable.sort(key=lambda ip: (not str(ip).startswith("192.168."), not str(ip).startswith("10.")))
    return str(usable[0]) if usable else None
