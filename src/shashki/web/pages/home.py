"""The home page."""

from fastapi import Request, Response

from shashki.web.pages.rendering import page_router, render

router = page_router()


@router.get("/{lang:language}")
async def home(request: Request) -> Response:
    return render(request, "home.html", games=[])
