"""Refuses a request with a large body, before any of it is parsed or any route has run."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class BodyLimit:
    """Answers with `refusal` where a body has more than `most_bytes`.

    FastAPI's own `max_body_size` would first run a route that reads no body, and so let a refused request add a player.
    """

    def __init__(self, app: ASGIApp, most_bytes: int, refusal: ASGIApp) -> None:
        self._app, self._most_bytes, self._refusal = app, most_bytes, refusal

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        # A body that is sent in chunks declares no length, and is counted as it arrives.
        declared, body, has_more = int(Headers(scope=scope).get("content-length", 0)), bytearray(), True
        while max(declared, len(body)) <= self._most_bytes:
            if not has_more:
                await self._app(scope, _replaying(bytes(body), receive), send)
                return
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            has_more = message.get("more_body", False)
        await self._refusal(scope, receive, send)


def _replaying(body: bytes, receive: Receive) -> Receive:
    """Hands the application the body that has been read, and then whatever else happens to the connection."""
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
