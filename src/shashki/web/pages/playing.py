"""A game's page, and the link that leads to a room."""

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from shashki.play.refusals import Refusal
from shashki.web.api.embedded import game_json, guest_json, room_preview
from shashki.web.pages.rendering import language_of, page_router, personal, render

router = page_router()


@router.get("/{lang:language}/game/{game_id}")
async def game(request: Request, game_id: str) -> Response:
    try:
        return personal(render(request, "game.html", game=await game_json(request, game_id)))
    except Refusal as refusal:
        return render(request, "refused.html", refusal.code.status, refusal=refusal)


@router.get("/r/{code}")
@router.get("/{lang:language}/r/{code}")
@router.get("/{lang:language}/join")
async def room(request: Request, code: str = "") -> Response:
    """Shows an invitation and takes no seat, since chat programs open links to preview them."""
    try:
        preview = await room_preview(request, code)
    except Refusal as refusal:
        return render(request, "refused.html", refusal.code.status, refusal=refusal, code=code)
    address = f"/{language_of(request).code}/game/{preview['game']['id']}"
    if preview["game"]["you"]:
        return RedirectResponse(address)
    if preview["status"] == "full":
        return RedirectResponse(f"{address}?full")
    return personal(render(request, "room.html", room=preview, guest=await guest_json(request)))
