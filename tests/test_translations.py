import re
from pathlib import Path

import django
import pytest
from babel.messages.pofile import read_po
from django.utils import translation

from games.messages import MESSAGES
from games.templatetags.table_talk import won
from tests import catalogues
from tests.factories import PlayerFactory
from tests.tables import text_of

PLACEHOLDER = re.compile(r"%\(\w+\)s|%%")


def forms_of(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("language", catalogues.LANGUAGES)
def test_every_string_is_translated_with_its_placeholders(language):
    catalogue = catalogues.read(language)
    wanted = [message for message in catalogues.source_strings() if message.id]
    assert len(wanted) == len(catalogue), "Run `make messages`."
    for source in wanted:
        found = catalogue.get(source.id, source.context)
        assert found is not None, f"Run `make messages`: {source.id}"
        assert not found.fuzzy, source.id
        for form in forms_of(found.string):
            assert form, f"Untranslated: {source.id}"
            english = forms_of(source.id)[-1]
            assert set(PLACEHOLDER.findall(form)) == set(PLACEHOLDER.findall(english)), source.id


def test_every_refusal_has_words():
    raised = re.compile(r'(?:Invalid|Illegal|Conflict|Forbidden|Missing|TooMany)\(\s*"(\w+)"')
    source = "".join(f.read_text("utf-8") for f in (catalogues.ROOT / "games").rglob("*.py"))
    assert set(raised.findall(source)) <= set(MESSAGES)
    assert [code for code in MESSAGES if source.count(f'"{code}"') < 2] == []


@pytest.mark.parametrize(
    ("language", "text"), [("en", "₩1,234,500"), ("it", "1.234.500\u00a0₩"), ("ko", "1,234,500원")]
)
def test_money_is_written_the_local_way(language, text):
    with translation.override(language):
        assert won(1_234_500) == text


def test_the_browser_chooses_until_the_switcher_does(client, db):
    korean = {"Accept-Language": "ko-KR,ko;q=0.9"}
    assert "왕과 노예" in text_of(client.get("/", headers=korean))
    client.post("/language/", {"language": "it"})
    assert "Pizza avvelenata" in text_of(client.get("/", headers=korean))


@pytest.mark.parametrize(
    ("zone", "shown"),
    [
        ("Asia%2FSeoul", "2 Jan 2030, 08:30"),
        ("../../etc", "1 Jan 2030, 23:30 UTC"),
        ("", "23:30 UTC"),
    ],
)
def test_times_are_in_the_viewers_zone(client, db, time_machine, zone, shown):
    time_machine.move_to("2030-01-01 23:30 +0000", tick=False)
    client.force_login(PlayerFactory(username="ann").user)
    client.cookies["zone"] = zone
    assert shown in text_of(client.get("/players/ann/"))


def djangos(part, language):
    with (Path(django.__file__).parent / part / f"locale/{language}/LC_MESSAGES/django.po").open(
        "rb"
    ) as file:
        return read_po(file)


@pytest.mark.parametrize("language", catalogues.LANGUAGES)
def test_what_libraries_say_on_the_forms_is_translated_too(client, db, language):
    PlayerFactory(username="ann")
    attempts = [
        {"username": "", "password1": "1234", "password2": "1234", "email": "x"},
        {"username": "x" * 31, "password1": "a", "password2": "b"},
        {"username": "a\0", "password1": "x" * 201, "password2": ""},
    ]

    def faults(language):
        pages = (
            client.post("/accounts/signup/", each, headers={"Accept-Language": language})
            for each in attempts
        )
        return [
            str(text)
            for page in pages
            for texts in page.context["form"].errors.values()
            for text in texts
        ]

    english = faults("en")
    assert (len(english), set(english) & set(faults(language))) == (9, set())


@pytest.mark.parametrize("language", catalogues.LANGUAGES)
def test_djangos_gaps_for_accounts_are_filled_and_its_admin_keeps_its_own_words(language):
    ours, auth, admin = (
        catalogues.read(language),
        djangos("contrib/auth", language),
        djangos("contrib/admin", language),
    )
    wanted = [message.id for message in djangos("contrib/auth", "en") if message.id]
    gaps = [text for text in wanted if not (auth.get(text) and any(auth.get(text).string))]
    assert [text for text in gaps if text not in ours] == []
    overridden = {
        m.id
        for m in ours
        if m.id
        and admin.get(m.id, m.context)
        and admin.get(m.id, m.context).string not in ("", m.string)
    }
    listed_on_purpose = {m.id for m in ours if catalogues.DJANGOS in m.locations}
    # These mean the same in both places.
    assert overridden - {"Change password", "History", "Log out"} <= listed_on_purpose


def test_the_site_spells_betting_one_way_and_the_terminal_its_own():
    old = [m.locations for m in catalogues.read("ko") if "배팅" in str(m.string)]
    assert old == [[("games/terminal/king_and_slave.py", None)]]


@pytest.mark.parametrize(("language", "told"), [("en", False), ("it", True)])
def test_the_api_page_says_that_it_is_in_english(client, db, language, told):
    page = client.get("/api/v1/docs", headers={"Accept-Language": language})
    assert ("solo in inglese" in page.text, "in English only" in page.text) == (told, False)


@pytest.mark.parametrize(
    ("language", "english", "words"),
    [
        ("it", "Deleted player", "Account eliminato"),
        ("it", "Hint", "Suggerimento"),
        ("it", "Their move", "Tocca all'avversario"),
        ("it", "Out of money? Claim %(amount)s", "Al verde? Ricevi %(amount)s"),
        ("ko", "Deadline", "마감 시각"),
        ("ko", "Easy computer", "컴퓨터(쉬움)"),
        ("ko", "Filter", "필터"),
    ],
)
def test_settled_words(language, english, words):
    with translation.override(language):
        assert translation.gettext(english) == words


@pytest.mark.parametrize(
    ("source", "suffix", "found"),
    [
        ('pgettext_lazy("verb", "Play")', ".py", ("verb", "Play")),
        ('ngettext_lazy("A win", "Wins", "n")', ".py", (None, ("A win", "Wins"))),
        ('translation.gettext("Play")', ".py", (None, "Play")),
        ("f\"{_('Play')}!\"", ".py", (None, "Play")),
        ('  <b>{% translate "Play" context "verb" %}</b>', ".html", ("verb", "Play")),
    ],
)
def test_every_way_to_mark_a_string_is_found(source, suffix, found):
    assert catalogues.strings_in(source, suffix) == [found]
