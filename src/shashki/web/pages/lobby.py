"""Pages on which a game is started or found."""

from fastapi import Request, Response

from shashki.rules import Position
from shashki.web.api.embedded import guest_json, my_games
from shashki.web.pages.rendering import page_router, personal, render

UNFINISHED_ON_HOME = 2
MOST_UNFINISHED = 100
PAST_GAMES_AT_FIRST = 20

router = page_router()


@router.get("/{lang:language}")
async def home(request: Request) -> Response:
    unfinished = await my_games(request, status="open", limit=UNFINISHED_ON_HOME)
    return personal(render(request, "home.html", games=unfinished["games"], start_fen=Position.start().fen()))


@router.get("/{lang:language}/online")
async def online(request: Request) -> Response:
    return render(request, "online.html")


@router.get("/{lang:language}/watch")
async def watch(request: Request) -> Response:
    return render(request, "watch.html")


@router.get("/{lang:language}/games")
async def games(request: Request) -> Response:
    page = render(
        request,
        "my_games.html",
        guest=await guest_json(request),
        current=await my_games(request, status="open", limit=MOST_UNFINISHED),
        past=await my_games(request, status="over", limit=PAST_GAMES_AT_FIRST),
    )
    return personal(page)
