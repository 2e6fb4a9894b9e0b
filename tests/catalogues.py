"""Finds every translatable string. `make messages` runs this to update the catalogues."""

import ast
import os
from io import BytesIO
from pathlib import Path

import django
from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = ("it", "ko")
DJANGOS = ("django", None)
# Babel knows gettext's own names, and these are Django's for the same calls.
KEYWORDS = DEFAULT_KEYWORDS | {
    f"{name}_{kind}": DEFAULT_KEYWORDS[name]
    for name in ("gettext", "ngettext", "pgettext", "npgettext")
    for kind in ("lazy", "noop")
}


def path_of(language):
    return ROOT / "config" / "locale" / language / "LC_MESSAGES" / "django.po"


def read(language):
    with path_of(language).open("rb") as file:
        return read_po(file, locale=language)


def source_strings():
    found = Catalog()
    code = (
        file
        for package in ("accounts", "config", "games")
        for file in (ROOT / package).rglob("*.py")
    )
    for file in sorted([*code, *(ROOT / "templates").rglob("*.*")]):
        for context, message in strings_in(file.read_text(encoding="utf-8"), file.suffix):
            found.add(
                message, context=context, locations=[(file.relative_to(ROOT).as_posix(), None)]
            )
    # Messages of Django's that its own catalogues lack or garble. The Italian one lists them.
    for message in read("it"):
        if DJANGOS in message.locations:
            found.add(message.id, context=message.context, locations=[DJANGOS])
    return found


def strings_in(source, suffix):
    """Each string's context, and its text or its two texts."""
    if suffix == ".py":
        # Before Python 3.12, Babel does not look inside an f-string.
        fields = (n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FormattedValue))
        lines = [source, *(ast.unparse(field.value) for field in fields)]
    else:
        # Django turns a template into calls and filler, whose indentation is not Python's.
        lines = map(str.strip, templatize(source).splitlines())
    found = extract("python", BytesIO("\n".join(lines).encode()), KEYWORDS)
    return list(dict.fromkeys((context, message) for _line, message, _notes, context in found))


def update():
    for language in LANGUAGES:
        catalogue = read(language)
        catalogue.update(source_strings(), no_fuzzy_matching=True, update_creation_date=False)
        with path_of(language).open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    update()
