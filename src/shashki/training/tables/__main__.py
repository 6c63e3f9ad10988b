"""`python -m shashki.training.tables` makes the shipped tables again, in place."""

from shashki.engine.tables.shelf import SHIPPED_PIECES, Tables, archive_path
from shashki.rules import Variant
from shashki.rules.close_wins import TABLE_PATH
from shashki.training.tables.build import build
from shashki.training.tables.shipped import close_wins, write_archive

for variant in Variant:
    tables = Tables(variant)
    build(tables, SHIPPED_PIECES, folder=None)
    write_archive(tables, archive_path(variant))
    if variant is Variant.RUSSIAN:
        TABLE_PATH.write_bytes(close_wins(tables))
