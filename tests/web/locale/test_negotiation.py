import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shashki.web.locale import LANGUAGES, negotiate


@pytest.mark.parametrize(
    ("header", "code"),
    [
        (None, "en"),
        ("", "en"),
        ("*", "en"),
        ("ru-RU,ru;q=0.9,en-US;q=0.8", "ru"),
        ("uz-Latn-UZ", "uz"),
        ("UZ_uz", "uz"),
        ("en;q=0.3, ru ; q=0.7", "ru"),
        ("kk-KZ,kk;q=0.9,ru;q=0.8,en;q=0.7", "ru"),
        ("ru;q=0,uz;q=0.1", "uz"),
        ("ru;q=abc,uz;q=nan,de", "en"),
    ],
)
def test_the_first_visit_follows_the_browser(header, code):
    assert negotiate(header).code == code


def test_a_remembered_choice_outranks_the_browser():
    assert negotiate("ru", remembered="uz").code == "uz"
    assert negotiate("ru", remembered="klingon").code == "ru"


@settings(derandomize=True, deadline=None)
@given(st.text(alphabet="ruzen-_;q=.,019 *é"))
def test_any_header_gives_a_language(header):
    assert negotiate(header) in LANGUAGES.values()
