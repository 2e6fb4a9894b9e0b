"""Finds every translatable string. `make messages` runs this to update the catalogues."""

import ast
import os
import re
from io import BytesIO
from pathlib import Path

import django
from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = ("it", "ko")
KEYWORDS = {"_": None, "gettext": None, "ngettext": (1, 2)}
STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
CALL = re.compile(rf"n?gettext\(({STRING})(?:, ({STRING}))?")


def path_of(language):
    return ROOT / "config" / "locale" / language / "LC_MESSAGES" / "django.po"


def read(language):
    with path_of(language).open("rb") as file:
        return read_po(file, locale=language)


def source_strings():
    found = Catalog()
    for package in ("accounts", "config", "games"):
        for file in sorted((ROOT / package).rglob("*.py")):
            for _, message, *_ in extract("python", BytesIO(file.read_bytes()), KEYWORDS):
                found.add(message, locations=[(file.relative_to(ROOT).as_posix(), None)])
    for file in sorted((ROOT / "templates").rglob("*.*")):
        for forms in CALL.findall(templatize(file.read_text(encoding="utf-8"))):
            texts = tuple(ast.literal_eval(form) for form in forms if form)
            message = texts if len(texts) == 2 else texts[0]
            found.add(message, locations=[(file.relative_to(ROOT).as_posix(), None)])
    return found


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
