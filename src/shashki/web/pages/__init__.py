"""The site's pages, rendered on the server, and the files that they load."""

from importlib import import_module
from pkgutil import iter_modules

from fastapi import FastAPI


def mount(app: FastAPI) -> None:
    """Add every module of this package to the app: its `router`, and whatever its `install(app)` does."""
    for found in iter_modules(__path__):
        module = import_module(f"{__name__}.{found.name}")
        if router := getattr(module, "router", None):
            app.include_router(router)
        if install := getattr(module, "install", None):
            install(app)
