"""Finds every translatable string. `make messages` runs this to update the catalogues."""

import ast
import os
import re
from pathlib import Path

import django
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = ("it", "ko")
DJANGOS = ("django", None)
STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
CALL = re.compile(rf"([np]?gettext|(?<= )_)\(({STRING})(?:, ({STRING}))?")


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
        calls = _calls_in_code if file.suffix == ".py" else _calls_in_template
        for name, texts in calls(file.read_text(encoding="utf-8")):
            context = texts.pop(0) if name == "pgettext" else None
            message = tuple(texts) if name == "ngettext" else texts[0]
            found.add(
                message, context=context, locations=[(file.relative_to(ROOT).as_posix(), None)]
            )
    # Messages of Django's that its own catalogues lack or garble. The Italian one lists them.
    for message in read("it"):
        if DJANGOS in message.locations:
            found.add(message.id, context=message.context, locations=[DJANGOS])
    return found


def _calls_in_code(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if (name := getattr(call.func, "id", "")) in (
            "_",
            "gettext",
            "gettext_lazy",
            "ngettext",
            "pgettext",
        ):
            yield (
                name,
                [argument.value for argument in call.args if isinstance(argument, ast.Constant)],
            )


def _calls_in_template(source):
    for name, *texts in CALL.findall(templatize(source)):
        yield name, [ast.literal_eval(text) for text in texts if text]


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
