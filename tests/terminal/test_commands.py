import signal
import subprocess

import pytest


def test_the_example_game_on_one_screen(site):
    played = site.run("pizza", "--pile", 12, "--opponent", "hotseat", stdin="1\n1\n3\n2\n1\n3\n1\n")
    lines = played.stdout.splitlines()
    assert "[ERROR] Your opponent just ate 1, so you must choose another number." in lines
    assert lines[-3:] == [
        "Player A is skipped: one pizza is left, and 1 was just eaten.",
        "Player B must eat the poisoned pizza.",
        "Player A wins.",
    ]
    assert not site.data_dir.exists()


def test_a_seed_repeats_a_game_with_house_rules(site):
    arguments = ("pizza", "--seed", 4, "--max-bite", 6, "--opponent", "perfect", "--lang", "it")
    first, second = (site.run(*arguments, stdin="6\n5\n4\n3\n2\n1\n" * 30) for _ in range(2))
    assert first.stdout == second.stdout
    assert "6 pizze" in first.stdout


def test_a_menu_in_the_terminal(site):
    played = site.run(
        "pizza", "--bites", "1,2,6", "--pile", 11, "--opponent", "hotseat", stdin="3\n6\n"
    )
    assert "[ERROR] The bites on this menu are 1, 2, 6." in played.stdout
    assert "(5 pizzas left)" in played.stdout
    assert "The bites on this menu are 1, 2, " in site.run("pizza", "--menu").stdout


def test_a_pile_of_ten_gets_one_line(site):
    played = site.run("pizza", "--pile", 10)
    assert played.returncode == 1
    assert played.stderr == "CommandError: The pile must have 11 to 100 pizzas.\n"


@pytest.mark.parametrize("game", ["pizza", "king_and_slave"])
def test_end_of_input_and_ctrl_c_leave_quietly(site, game):
    ended = site.run(game)
    assert (ended.returncode, ended.stderr) == (0, "")
    options = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*site.command, game], env=site.env, **options) as process:
        assert process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (-signal.SIGINT, b"")


def test_korean_is_the_default_whatever_the_locale(site):
    site.env |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert site.run("king_and_slave", stdin="0원\n").stdout.endswith("최종 보유 금액 : 0\n")
