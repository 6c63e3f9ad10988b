"""Doing at the analysis board what a player does."""

import re

from playwright.sync_api import expect

from tests.browser.playing import click, square


def open_board(visit, path, engine=False, **options):
    page = visit(path, **options)
    expect(page.locator("[data-movable]").first).to_be_attached()
    page.get_by_role("switch").set_checked(engine)
    return page


def play(page, *moves):
    for move in moves:
        route = re.split("[-:]", move)
        expect(square(page, route[0])).to_have_attribute("data-movable", "")
        click(page, *route)


def expect_listed(page, moves, current=None):
    """The move list in reading order, in which a variation follows the move that it replaces."""
    expect(page.locator("[data-moves] .move")).to_contain_text(moves.split())
    expect(page.locator("[data-moves] .move")).to_have_count(len(moves.split()))
    if current:
        expect(page.locator(".move[aria-current]")).to_have_attribute("data-move", current)
