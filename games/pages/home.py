from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static

from games.models.site_settings import site
from games.pages.account import SiteSignUpForm
from games.pages.sessions import usual_purse
from games.queries import history, lobby, profiles
from games.rules import betting
from games.rules.pizza import Pizza
from games.table.pile import draw_pile
from games.web.access import viewer, wants_part

MOST_OPEN_SHOWN = 4
# An invitation is not among them, or some chats would show no preview of it. It says "noindex".
_NOT_FOR_ROBOTS = "accounts admin api daily/2 leaderboard matches players r/ rooms"


def home(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    if player is None and wants_part(request):
        return redirect("home")
    if player is None:
        form = SiteSignUpForm(request)
        del form.fields["email"]
        form.fields["username"].widget.attrs.pop("autofocus")
        return render(request, "home/welcome.html", {"form": form, "purse": betting.GRANT})
    under_way = history.open_games(player.pk)
    context = {
        "player": player,
        "lines": under_way[:MOST_OPEN_SHOWN],
        "all_wait_for_you": all(line.my_move for line in under_way[:MOST_OPEN_SHOWN]),
        "more": len(under_way) > MOST_OPEN_SHOWN,
        "received": [row for row in lobby.rows(player) if row.kind in ("agreed", "received")],
    }
    if wants_part(request):
        return render(request, "home/_waiting.html", context)
    rest = {
        "session": player.open_purse(),
        "purse": usual_purse(player.balance),
        "ratings": profiles.earned_ratings(player.pk),
    }
    return render(request, "home/home.html", {**context, **rest})


def rules(request: HttpRequest) -> HttpResponse:
    piles = [draw_pile(12, Pizza(left)) for left in (12, 1)]
    return render(request, "home/rules.html", {"piles": piles})


def privacy(request: HttpRequest) -> HttpResponse:
    if not site().privacy:
        raise Http404
    return render(request, "home/privacy.html")


def manifest(request: HttpRequest) -> HttpResponse:
    """Describes the site to a phone that puts it on its home screen."""
    icons = [
        {"src": static(f"icons/icon-{n}.png"), "sizes": f"{n}x{n}", "purpose": "any maskable"}
        for n in (192, 512)
    ]
    app = {"name": site().name, "start_url": "/", "display": "standalone", "icons": icons}
    colours = {"theme_color": "#221a16", "background_color": "#221a16"}
    return JsonResponse(app | colours, content_type="application/manifest+json")


def robots(request: HttpRequest) -> HttpResponse:
    closed = [""] if site().members_only else _NOT_FOR_ROBOTS.split()
    lines = ["User-agent: *", *(f"Disallow: /{path}" for path in closed)]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")
