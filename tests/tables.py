"""Short ways to set a table and play on it, through the site's own writers."""

import html
import re
from contextlib import contextmanager

import pytest
from django.test import Client

from accounts import tokens
from games.models import Match, Player
from games.models.record import Record
from games.play import challenges, matches, meeting, sessions
from games.play.terms import Terms
from games.queries import series
from games.rules.errors import GameError
from games.rules.solver import best_bites
from tests.factories import MatchFactory, SessionFactory


@contextmanager
def refused(code):
    with pytest.raises(GameError) as caught:
        yield
    assert caught.value.code == code


def fresh(record):
    return Record.of(Match.objects.get(pk=record.match.pk))


def balance(player):
    return Player.objects.get(pk=player.pk).balance


def move(record, action, seat=None):
    """Plays for `seat`, or for whoever is awaited."""
    record = fresh(record)
    seat = record.awaited()[0] if seat is None else seat
    player_id = record.seats[seat].player_id or record.player_ids[0]
    turn = record.state().turn
    return matches.move(player_id=player_id, code=record.match.code, turn=turn, action=action)


def play(record, *actions):
    for action in actions:
        record = move(record, action)
    return record


def play_best(record):
    while record.match.active:
        record = move(record, best_bites(record.pizza())[0])
    return record


def resign(record, player):
    """Between people, after the first moves that make it count."""
    while (
        record.match.mode == "people" and record.match.number == 1 and len(fresh(record).steps) < 2
    ):
        move(record, fresh(record).pizza().legal[0] if record.is_pizza else "citizen")
    return matches.resign(player_id=player.pk, code=record.match.code)


def hotseat(player, *bites, pile=12, **options):
    record = MatchFactory(player=player, opponent="hotseat", pile=pile, first=True, **options)
    return play(record, *bites)


def win_against(player, level="easy", **options):
    while True:
        record = play_best(MatchFactory(player=player, opponent=level, **options))
        if record.seats[record.match.winner].player_id:
            return record


def bet(player, side="king", stake=10_000, purse=100_000, **options):
    session = SessionFactory(player=player, purse=purse, **options)
    return sessions.bet(player_id=player.pk, code=session.code, number=1, side=side, stake=stake)


def bet_again(record, side="king", stake=10_000):
    match = record.match
    return sessions.bet(
        player_id=record.player_ids[0],
        code=match.series.code,
        number=match.number + 1,
        side=side,
        stake=stake,
    )


def offer(player, contest="pizza", *, rated=True, seconds=30, max_bite=3, **options):
    terms = Terms(contest, rated, seconds, max_bite)
    return challenges.offer(player_id=player.pk, terms=terms, **options)


def meet(one, other, contest="pizza", **options):
    return meeting.accept(player_id=other.pk, code=offer(one, contest, **options).code)


def pair(one, other, *, rated=True, menu=False):
    terms = Terms("pizza", rated, 30, pair=True, menu=menu)
    return meeting.accept(
        player_id=other.pk, code=challenges.offer(player_id=one.pk, terms=terms).code
    )


def following(record):
    match = record.match.following()
    return match and Record.of(match)


def win_card_game(record, seat):
    """Ends a duel's game in its first round, and returns the next game if there is one."""
    sides = [each.side for each in record.seats]
    move(record, sides[seat], seat)
    record = move(record, "citizen" if sides[seat] == "king" else "king", 1 - seat)
    return following(record) or record


def page_client(player):
    client = Client()
    client.force_login(player.user)
    return client


def api_client(player):
    return Client(headers={"Authorization": f"Bearer {tokens.issue(player.user)}"})


def call(client, path, body=None):
    return client.post(f"/api/v1{path}", body or {}, content_type="application/json")


def text_of(response):
    """What a reader sees of a page."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def moved_to(response):
    """Where the answer to a script sends the whole page."""
    return html.unescape(re.fullmatch(r'<a id="moved" href="(.*)"></a>', response.text)[1])


def on_the_boards(*players):
    """Each finishes a game, which moves no money."""
    for player in players:
        resign(hotseat(player), player)


def session_of(record):
    return series.session(record.match.series.code, record.player_ids[0])
