"""The web application: the API, the pages, and the site's life."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module
from pkgutil import iter_modules
from types import SimpleNamespace

from fastapi import FastAPI

from shashki.service.site import Site
from shashki.web import api, health, pages
from shashki.web.api import problems
from shashki.web.api.access import PREFIX
from shashki.web.api.description import describe
from shashki.web.api.guard import Guard


def create_app(site: Site, network_url: str | None = None) -> FastAPI:
    """The app starts and stops the site. `network_url` stands in for "localhost" in room links."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        await site.start()
        try:
            yield
        finally:
            await site.stop()

    # No pages of API docs: FastAPI's load their scripts from another origin.
    app = FastAPI(
        lifespan=lifespan,
        openapi_url=f"{PREFIX}/openapi.json",
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    # Starlette's own state finds each name by way of an exception, and a move looks here several times.
    app.state = SimpleNamespace(site=site, network_url=network_url)  # type: ignore[assignment]
    app.openapi = partial(describe, app)  # type: ignore[method-assign]
    for module in iter_modules(api.__path__):
        if router := getattr(import_module(f"{api.__name__}.{module.name}"), "router", None):
            app.include_router(router, prefix=PREFIX)
    app.include_router(health.router)
    pages.mount(app)
    problems.install(app)
    app.add_middleware(Guard)
    return app
