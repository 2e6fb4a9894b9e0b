import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.messages import explain
from games.rules.errors import Invalid
from games.rules.typed import read_amount, read_change, read_count, read_word
from tests.tables import refused


@pytest.mark.parametrize(
    "text",
    [
        "30000", " 30000\r\n", "30,000", "30.000", "30 000", "30\u00a0000", "30\u202f000",
        "３００００", "３０，０００", "\u300030000", "₩30,000", "￦ 30000", "\\30000", "30000원",
        "30,000 원", "30000 Won", "KRW 30000", "30.000 ₩", "\ufeff30000", "030000",
        "3만", "3만원", "3 만 원", "₩3만", "삼만 원", "+30000", "\u200b30\u200b000",
    ],
)  # fmt: skip
def test_amounts_as_people_write_them(text):
    assert read_amount(text) == 30_000


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "entry_empty"),
        ("-100", "amount_negative"),
        ("-3만", "amount_negative"),
        ("−₩100", "amount_negative"),
        ("100.50", "amount_decimals"),
        ("1,000.00", "amount_decimals"),
        ("1,5", "amount_decimals"),
        ("1,000.000", "amount_grouping"),
        ("10,0000", "amount_grouping"),
        ("0.100", "amount_grouping"),
        *(
            (text, "amount_unreadable")
            for text in (
                "3천 5만 2만",
                "1.500만",
                "3만 20000",
                "삼사만",
                "3만5",
                "1억 5천",
                "3삼만",
                "++5",
            )
        ),
        ("30k", "amount_unreadable"),
        ("1e5", "amount_unreadable"),
        ("10²", "amount_unreadable"),
        ("1_000", "amount_unreadable"),
        ("$100", "amount_unreadable"),
        ("원", "amount_unreadable"),
        ("9" * 5000, "entry_too_long"),
    ],
)
def test_nothing_is_guessed(text, code):
    with refused(code):
        read_amount(text)


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("3만 5천", 35_000), ("10만원", 100_000), ("만원", 10_000), ("3만5000", 35_000),
        ("1천5백", 1500), ("1.5만", 15_000), ("백만", 1_000_000), ("십이만 오천원", 125_000),
        ("1억 2천만", 120_000_000), ("1,000만", 10_000_000), ("+500", 500),
    ],
)  # fmt: skip
def test_amounts_in_korean_units(text, amount):
    assert read_amount(text) == amount == -read_change(f"-{text.lstrip('+')}")


def test_words_counts_and_changes():
    assert read_word(" ＫＩＮＧ ", ["king"]) == "king"
    assert read_count(" ２ ") == 2
    assert [read_change(text) for text in ("-1,000", "+1000원", "−₩500")] == [-1000, 1000, -500]
    with refused("unknown_option"):
        read_word("queen", ["king"])
    with refused("count_unreadable"):
        read_count("1.5")


@given(st.text(max_size=12) | st.text("0123456789,. ₩원-", max_size=12))
def test_any_text_is_read_digit_for_digit_or_explained(text):
    try:
        amount = read_amount(text)
    except Invalid as error:
        explanation = explain(error)
    else:
        assert amount == int("".join(filter(str.isdecimal, text)))
        return
    assert explanation.endswith(".")
