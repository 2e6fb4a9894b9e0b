from functools import partial

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from accounts.guests import NicknameForm
from games.models import Challenge, Player, Status
from games.models.site_settings import site
from games.pages import invitation
from games.pages.forms import ChallengeForm
from games.play import challenges, meeting
from games.play.terms import Terms
from games.queries import lobby, presence, profiles, waiting
from games.web import links
from games.web.access import (
    hides_ratings,
    is_looking,
    page_says,
    player_required,
    refusal_shown,
    to_login,
    viewer,
    viewer_id,
    wants_part,
)
from games.web.repeats import Sent
from games.web.walking_in import become_guest, take_back_seat


@player_required
def lobby_page(request: HttpRequest, player: Player) -> HttpResponse:
    if wants_part(request):
        # It needs none of the context processors.
        return HttpResponse(render_to_string("lobby/_list.html", _who_is_here(player)))
    form = ChallengeForm.of(request)
    if player.is_guest:
        form.leave_out_what_needs_an_account()
    if form.is_valid():
        with form.refusals_at():
            challenge = _offer(request, player, form)
            return redirect(challenge.match or challenge)
    return render(request, "lobby/lobby.html", _who_is_here(player) | {"form": form})


def invite(request: HttpRequest) -> HttpResponseBase:
    """Asks a visitor for a nickname, and then makes their invitation as the lobby does."""
    if site().guests and not request.user.is_authenticated:
        newcomer = NicknameForm(request.POST if request.method == "POST" else None)
        terms = ChallengeForm.of(request)
        if not (newcomer.is_valid() and terms.is_valid()):
            return render(request, "lobby/invite.html", {"form": newcomer, "terms": terms})
        become_guest(request, newcomer.cleaned_data["nickname"])
    return lobby_page(request)


def challenge_page(request: HttpRequest, code: str) -> HttpResponseBase:
    """Shows an invitation. A visitor may open it too, and needs only a nickname to accept."""
    challenge, player = lobby.challenge(code), viewer(request)
    if player is None and wants_part(request) and "own" in request.GET:
        return to_login(request)
    free = challenge.open and not challenge.agreed
    if player is None and not free and take_back_seat(request, challenge):
        return redirect(challenge.match or challenge)
    newcomer = NicknameForm(request.POST if request.method == "POST" else None)
    # Whoever accepted the challenge may post again, if the first answer was lost.
    if request.method == "POST" and (challenge.target is None or challenge.agreed):
        if player is None and free and not challenge.needs_an_account and newcomer.is_valid():
            become_guest(request, newcomer.cleaned_data["nickname"])
        if request.user.is_authenticated:
            return accept(request, code=code)
    is_party = player is not None and player.pk in (challenge.challenger_id, challenge.target_id)
    waits = challenge.agreed or challenge.in_lobby or not challenge.open
    if player and is_party and waits and (urgent := waiting.live_game(player.pk)):
        return redirect("match", urgent)
    challenge = note_presence(request, challenge)
    if challenge.match and player and lobby.is_seated(challenge, player.pk):
        return redirect(challenge.match.latest())
    challenger, target = invitation.names(challenge, player)
    rating = profiles.ratings(challenge.challenger_id)[challenge.contest]
    link = links.for_others(request, challenge.get_absolute_url())
    context = {
        "challenge": challenge,
        "challenger": challenger,
        "target": target,
        "headline": invitation.headline(challenge),
        "form": newcomer,
        "is_part": wants_part(request) and "typing" in request.GET,
        "unrated": (player is None or player.is_guest) and not challenge.needs_an_account,
        "player": player,
        "invitation": invitation.of(challenge, player),
        "capped": player is not None and _capped(challenge, player),
        "rating": rating if rating.games and not hides_ratings(request) else None,
        "link": link,
        "is_local": links.is_local(link),
        "party": is_party,
    }
    template = "lobby/_invitation.html" if wants_part(request) else "lobby/challenge.html"
    return render(request, template, context)


@player_required
def accept(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    if request.method == "POST":
        with refusal_shown(request):
            challenge = meeting.agree(player_id=player.pk, code=code)
            return redirect(challenge.match or challenge)
    return redirect("challenge", code)


@player_required
def withdraw(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    if request.method == "POST":
        with refusal_shown(request):
            challenges.withdraw(player_id=player.pk, code=code)
            return redirect("lobby")
    return redirect("challenge", code)


def _offer(request: HttpRequest, player: Player, form: ChallengeForm) -> Challenge:
    chosen = form.cleaned_data
    terms = Terms.named_in(chosen | {"contest": chosen["game"], "rated": bool(chosen.get("rated"))})
    if chosen["audience"] == "lobby" and not chosen["opponent"]:
        make = partial(meeting.seek, player_id=player.pk, terms=terms)
    else:
        target_id = chosen["opponent"].pk if chosen["opponent"] else None
        make = partial(
            challenges.offer, player_id=player.pk, terms=terms, target_id=target_id, on_pages=True
        )
    standing = Challenge.objects.filter(
        Q(state=Challenge.State.OPEN) | Q(match__status=Status.ACTIVE)
    )
    return Sent.by_player(request).once(standing, make)


def _who_is_here(player: Player) -> dict[str, object]:
    rows, watchable = lobby.rows(player), presence.to_watch(player.pk)
    return {"rows": rows, "watchable": watchable, "here": presence.how_many(player.pk)}


def note_presence(request: HttpRequest, challenge: Challenge) -> Challenge:
    """Notes whether a player is waiting on a challenge's page, or at the table for a rematch."""
    player_id = viewer_id(request)
    waiting_ids = (challenge.challenger_id, challenge.agreed and challenge.target_id)
    if not (challenge.open and challenge.needs_both and player_id and player_id in waiting_ids):
        return challenge
    if page_says(request).left:
        meeting.step_away(player_id=player_id, code=challenge.code)
    elif is_looking(request):
        return meeting.attend(player_id=player_id, code=challenge.code)
    return challenge


def _capped(challenge: Challenge, player: Player) -> bool:
    own = challenge.challenger_id == player.pk
    rival_id = challenge.target_id if own else challenge.challenger_id
    return bool(challenge.rated and rival_id and lobby.at_the_daily_limit(player.pk, rival_id))
