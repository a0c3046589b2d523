from types import SimpleNamespace


def host_of(cluster):
    """For tests that need no lab. With no cluster, a panel can show commands but not run them."""
    return SimpleNamespace(cluster=cluster, require_hold=lambda: None)
