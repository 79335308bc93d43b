"""From a request's method and path to its use case, and from its text to typed arguments."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from dinotable.app.platform import Extra
from dinotable.core.errors import BadInput
from dinotable.store.errors import NotFound

F = TypeVar("F", bound=Callable[..., Any])

Offset = Annotated[int, Field(ge=0, le=1 << 40)]


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    status: int
    creates: bool
    needs: Extra | None
    use_case: Callable[..., Any]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", self.path.replace(".", r"\.")))

    @cached_property
    def _parameters(self) -> dict[str, tuple[TypeAdapter[Any], Any]]:
        _services, _request, *others = inspect.signature(self.use_case).parameters.values()
        return {each.name: (TypeAdapter(each.annotation), each.default) for each in others}

    def arguments(self, given: Mapping[str, str]) -> dict[str, Any]:
        found = {}
        for name, (kind, default) in self._parameters.items():
            try:
                found[name] = kind.validate_python(given.get(name, default))
            except ValidationError:
                raise BadInput("not_understood", where=name) from None
        return found


ROUTES: list[Route] = []


def route(
    method: str, path: str, status: int = 200, creates: bool = False, needs: Extra | None = None
) -> Callable[[F], F]:
    """Declare a use case, which takes `(services, request, …)`.

    Further parameters are read from the path and the query, by their names and annotations. One
    that `creates` needs an owner, and counts towards the client's rate of new things. One that
    `needs` an extra is refused by a platform without it.
    """

    def declare(use_case: F) -> F:
        ROUTES.append(Route(method, path, status, creates, needs, use_case))
        return use_case

    return declare


def find_route(method: str, path: str) -> tuple[Route, dict[str, str]]:
    for each in ROUTES:
        if each.method == method and (found := each.pattern.fullmatch(path)):
            return each, found.groupdict()
    raise NotFound("no_such_page")
