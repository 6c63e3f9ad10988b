import json
import re
from dataclasses import replace

import pytest

from shashki.web.locale import LANGUAGES, environment
from shashki.web.locale.templating import script_text

RUSSIAN = LANGUAGES["ru"]


def test_neither_a_translation_nor_a_value_can_add_markup():
    language = replace(RUSSIAN, messages={"Hi, %(name)s": ('<b title="">%(name)s',)})
    page = environment(language).from_string('{{ _("Hi, %(name)s", name=name) }}').render(name="<i>%s")
    assert page == "&lt;b title=&#34;&#34;&gt;&lt;i&gt;%s"


@pytest.mark.parametrize(("count", "text"), [(1, "1 ход"), (3, "3 хода"), (11, "11 ходов"), (21, "21 ход")])
def test_plurals_follow_the_catalogue(count, text):
    language = replace(RUSSIAN, messages={"%(num)s move": ("%(num)s ход", "%(num)s хода", "%(num)s ходов")})
    template = environment(language).from_string('{{ ngettext("%(num)s move", "%(num)s moves", n) }}')
    assert template.render(n=count) == language.ngettext("%(num)s move", "%(num)s moves", count) == text


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_the_plural_table_for_scripts_covers_every_number(language):
    assert all(language.plural_form(n) == language.plural_form(100 + n % 100) for n in range(100, 3000))


def test_a_page_carries_only_the_text_of_the_modules_that_it_loads(tmp_path):
    (tmp_path / "page.js").write_text('import { a } from "./part.js"; _("One"); import("./late.js");')
    (tmp_path / "part.js").write_text('/** @type {import("./other.js").T} */ import "./page.js"; _("Two");')
    (tmp_path / "late.js").write_text('_("Three");')
    (tmp_path / "other.js").write_text('_("Four");')
    language = replace(RUSSIAN, messages=dict.fromkeys(["One", "Two", "Three", "Four"], ("</script>",)))

    block = re.fullmatch(r"<script [^>]*>([^<]*)</script>", script_text(language, "page.js", static=tmp_path))

    data = json.loads(block[1])
    assert data["messages"] == {key: ["</script>"] for key in ["One", "Two", "Three"]}
    assert data["words"] is None
