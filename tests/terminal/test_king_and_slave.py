"""The .ko.txt files hold the required dialogues. A line after "> " is typed by the player."""

from pathlib import Path
from random import Random

import pytest
from django.utils import translation

from games.terminal.console import Console
from games.terminal.king_and_slave import play_session


class FixedRounds(Random):
    def __init__(self, rounds):
        super().__init__()
        self.rounds = list(rounds)

    def randint(self, low, high):
        return self.rounds.pop(0)


def transcript(typed, rounds=(), language="ko", cards=5):
    lines, answers = [], list(typed)

    def read():
        lines.append(f"> {answers[0]}")
        return answers.pop(0)

    with translation.override(language):
        play_session(Console(read, lines.append), FixedRounds(rounds), cards)
    assert not answers
    return lines


@pytest.mark.parametrize("name", ["three_wins.ko.txt", "wrong_card.ko.txt"])
def test_the_example_dialogues_line_for_line(name):
    expected = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    typed = [line[2:] for line in expected if line.startswith("> ")]
    if name == "three_wins.ko.txt":
        assert transcript(typed, [3, 2, 5]) == expected
    else:
        lines = transcript([*typed, "king", "100000", "joker"], [3, 2, 5])
        assert lines[: len(expected)] == expected
        assert lines[-1] == "최종 보유 금액 : 570000"


def test_no_money_ends_the_session_at_once():
    assert transcript(["0"])[-2:] == ["승리 횟수 : 0", "최종 보유 금액 : 0"]


def test_going_broke_ends_it_early_but_going_all_in_does_not():
    lines = transcript(["100", "king", "100", "joker", "slave", "200", "joker"], [2, 2])
    assert lines[-2:] == ["승리 횟수 : 1", "최종 보유 금액 : 0"]
    assert "결과 : lose" in lines


def test_each_wrong_entry_gets_one_error_and_the_same_question():
    typed = ["abc", "150", "-100", "₩1,000", "queen", " KING ", "0", "1100", "1.000원"]
    lines = transcript([*typed, "normal", "normal", "normal", "normal", "Joker"], [4], "en", 4)
    errors = [index for index, line in enumerate(lines) if line.startswith("[ERROR] ")]
    assert len(errors) == 7
    assert all(lines[index + 1] == lines[index - 2] for index in errors)
    assert lines[errors[-1]] == "[ERROR] You have no citizens left."


def test_the_terminal_has_no_table_limit():
    lines = transcript(["5,000,000", "king", "5,000,000", "joker"], [1], "it")
    assert not any(line.startswith("[ERROR]") for line in lines)
