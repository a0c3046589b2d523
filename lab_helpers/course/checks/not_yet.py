"""How a check ends early."""


class NotYet(Exception):
    """Ends a check. Its text says what was seen, and why that is not enough."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise NotYet(otherwise)
