"""What is kept between power-ons, and how it is encoded."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Values(Protocol):
        """Values by key: a `Journal`, or a `CompactedLog` that is being made to fit."""

        def get(self, key: str) -> bytes: ...

        def put(self, key: str, value: bytes) -> None: ...

        def keys(self, prefix: str) -> list[str]: ...
