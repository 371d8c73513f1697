"""The requests. Each reads, judges and writes in one transaction, and replies once that is stored."""

from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel
from starlette.exceptions import HTTPException

import referee
import shutthebox as stb
import views
from body_limit import BodyLimit
from referee import Data, RefusedError
from store import Database, Match, Store

HERE = Path(__file__).parent
# The largest body that has a use is a full set of records, of some 2 MB.
MOST_BODY_BYTES = 4 << 20
MOST_MATCHES_LISTED = 20


class Refusal(BaseModel):
    """The body of every error. It has the form of the library's errors, so that a client reads all of them alike."""

    code: str
    message: str
    reason: str | None
    details: Data


router = APIRouter(responses={"4XX": {"model": Refusal}, "5XX": {"model": Refusal}})


class NewMatch(BaseModel, extra="forbid", strict=True):
    rules: str | Data = "classic"
    format: str | Data = "rounds"
    bot: str | None = None
    skill: float | None = None


class Move(BaseModel, extra="forbid", strict=True):
    step: int
    """That of the reply which it answers, so that a request that comes twice or late is not played."""
    action: Data


def _database(request: Request) -> Database:
    database: Database = request.app.state.database
    return database


TheDatabase = Annotated[Database, Depends(_database)]
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _player(database: TheDatabase, bearer: Bearer) -> int:
    with database.transaction() as store:
        player = None if bearer is None else store.player(bearer.credentials)
    if player is None:
        raise RefusedError(HTTPStatus.UNAUTHORIZED, "wrong_token", "send a player's token as Authorization: Bearer")
    return player


Player = Annotated[int, Depends(_player)]


def _find(store: Store, id: str) -> Match:
    if (match := store.match(id)) is None:
        raise RefusedError(HTTPStatus.NOT_FOUND, "no_such_match", "there is no match with this id")
    return match


@router.get("/", include_in_schema=False)
def page() -> FileResponse:
    return FileResponse(HERE / "page" / "index.html")


@router.get("/page/{name}.js", include_in_schema=False)
def script(name: Literal["main", "connection", "table", "overview"]) -> FileResponse:
    return FileResponse(HERE / "page" / f"{name}.js", media_type="text/javascript")


@router.get("/board.js", include_in_schema=False)
def board() -> FileResponse:
    """The Python package carries the same module as the npm package, so this example needs no Node."""
    return FileResponse(Path(stb.__file__).with_name("board.js"), media_type="text/javascript")


@router.get("/options")
def options() -> Data:
    return views.options()


@router.post("/players", status_code=HTTPStatus.CREATED)
def add_player(database: TheDatabase) -> Data:
    with database.transaction() as store:
        return {"token": store.add_player()}


@router.post("/matches", status_code=HTTPStatus.CREATED)
def start(player: Player, database: TheDatabase, wanted: NewMatch | None = None) -> Data:
    wanted = wanted or NewMatch()
    match = referee.start(player, wanted.rules, wanted.format, wanted.bot, wanted.skill)
    with database.transaction() as store:
        store.put_match(match)
    return views.match(match, player)


@router.post("/matches/{id}/join")
def join(id: str, player: Player, database: TheDatabase) -> Data:
    with database.transaction() as store:
        match = _find(store, id)
        referee.join(match, player)
        store.put_match(match)
    return views.match(match, player)


@router.get("/matches/{id}")
def look(id: str, player: Player, database: TheDatabase, since: Annotated[int | None, Query(ge=0)] = None) -> Data:
    with database.transaction() as store:
        match = _find(store, id)
    return views.match(match, player, since)


@router.post("/matches/{id}/moves")
def move(id: str, wanted: Move, player: Player, database: TheDatabase) -> Data:
    with database.transaction() as store:
        match = _find(store, id)
        referee.move(match, player, wanted.step, wanted.action)
        store.put_match(match)
        if match.game.is_over:
            referee.keep_records(store, match)
    return views.match(match, player, since=wanted.step)


@router.get("/matches/{id}/hint")
def hint(id: str, player: Player, database: TheDatabase) -> Data:
    with database.transaction() as store:
        match = _find(store, id)
    return referee.hint(match, player)


@router.get("/overview")
def overview(player: Player, database: TheDatabase) -> Data:
    with database.transaction() as store:
        return views.overview(store.records(player), store.matches(player, MOST_MATCHES_LISTED), player)


@router.get("/records")
def records(player: Player, database: TheDatabase) -> Data:
    with database.transaction() as store:
        held: Data = stb.to_data(store.records(player))
    return held


@router.post("/records")
def merge_records(given: Data, player: Player, database: TheDatabase) -> Data:
    from_device = stb.Records.from_json(given)
    with database.transaction() as store:
        records = store.records(player)
        records.merge(from_device)
        store.put_records(player, records)
    merged: Data = stb.to_data(records)
    return merged


def _refusal(status: int, code: str, message: str, details: Data) -> JSONResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else None
    return JSONResponse(Refusal(code=code, message=message, reason=None, details=details).model_dump(), status, headers)


def make_app(database: Database) -> FastAPI:
    # FastAPI's own pages of documentation would load their scripts from another site.
    app = FastAPI(title="Shut the Box", docs_url=None, redoc_url=None)
    app.state.database = database
    app.include_router(router)
    message, details = f"a body may have {MOST_BODY_BYTES >> 20} MiB at most", {"most": MOST_BODY_BYTES}
    too_large = _refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "body_too_large", message, details)
    app.add_middleware(BodyLimit, most_bytes=MOST_BODY_BYTES, refusal=too_large)

    @app.exception_handler(stb.ShutTheBoxError)
    def refused_by_the_library(_: Request, error: stb.ShutTheBoxError) -> JSONResponse:
        return JSONResponse(stb.to_data(error), HTTPStatus.UNPROCESSABLE_ENTITY)

    @app.exception_handler(RefusedError)
    def refused_by_the_server(_: Request, error: RefusedError) -> JSONResponse:
        return _refusal(error.status, error.code, str(error), error.details)

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        message = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        return _refusal(HTTPStatus.UNPROCESSABLE_ENTITY, "bad_request", message, {})

    @app.exception_handler(HTTPException)
    def unserved(_: Request, error: HTTPException) -> JSONResponse:
        return _refusal(error.status_code, "bad_request", error.detail, {})

    @app.exception_handler(Exception)
    def failed(_: Request, _error: Exception) -> JSONResponse:
        """The cause goes to the server's log alone."""
        return _refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "server_error", "the server failed; its log says why", {})

    return app
