"""What the server remembers between the requests of one look at coverage."""

from collections import OrderedDict
from threading import Lock
from typing import Generic, TypeVar
from uuid import UUID

T = TypeVar("T")


class Recent(Generic[T]):
    """The entries used last. Django's caches would unpickle 50,000 tests for every request."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._entries: OrderedDict[tuple[UUID, str], T] = OrderedDict()
        self._lock = Lock()

    def get(self, project_id: UUID, key: str) -> T | None:
        with self._lock:
            if (project_id, key) not in self._entries:
                return None
            self._entries.move_to_end((project_id, key))
            return self._entries[project_id, key]

    def put(self, project_id: UUID, key: str, entry: T) -> None:
        with self._lock:
            self._entries[project_id, key] = entry
            while len(self._entries) > self._size:
                self._entries.popitem(last=False)
