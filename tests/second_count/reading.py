"""Reads lists off the site as a viewer gets them."""

import csv
import io
import re
from html import unescape

from games.models import Player
from tests.tables import api_client, page_client


def viewers(chronicle):
    return [person for person in chronicle.people if person.active]


def browser_of(person):
    return page_client(Player.objects.get(pk=person.pk))


def script_of(person):
    return api_client(Player.objects.get(pk=person.pk))


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def pages(client, path, **query):
    """Each page's HTML, by following the Next button."""
    page = client.get(path, query).text
    yield page
    while link := re.search(r'rel="next" href="(\?[^"]*)"', page):
        page = client.get(path + unescape(link[1])).text
        yield page


def table_rows(html):
    bodies = "".join(re.findall(r"<tbody>(.*?)</tbody>", html, re.S))
    return [words(row) for row in re.findall(r"<tr.*?</tr>", bodies, re.S)]


def items(script, path, **query):
    found, page = [], 1
    while batch := (answer := script.get(f"/api/v1{path}", query | {"page": page}).json())["items"]:
        found, page = found + batch, page + 1
    assert answer["count"] == len(found)
    return found


def sheet(response, *columns):
    rows = csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig")))
    return [tuple(row[column] for column in columns) for row in rows]


def as_cells(rows):
    return [tuple("" if cell is None else str(cell) for cell in row) for row in rows]


def won(amount):
    return f"₩{amount:,}"


def signed_won(amount):
    return f"{'+' if amount > 0 else '−' if amount else ''}{won(abs(amount))}"


def is_found(term, names):
    """Any part of a name, or in quotes the whole of it."""
    key = term.strip('"').lower()
    return any(key == name.lower() if term[0] == '"' else key in name.lower() for name in names)
