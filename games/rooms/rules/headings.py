"""The headings by which exports in English, Italian and Korean name their columns of names.

>>> name_columns(["username", "Last name", "First name", "email"])
[[2, 1]]
"""

import re

# In lower case, without spaces or punctuation, and the surest first.
_FAMILY = ("lastname", "surname", "familyname", "legalsurname", "last", "cognome", "성")
_GIVEN = ("firstname", "givenname", "forename", "legalforename", "first", "name", "nome", "이름")
_WHOLE = (
    "fullname", "name", "names", "displayname", "nominativo", "cognomeenome", "nomeecognome",
    *(both for last in _FAMILY for first in _GIVEN for both in (last + first, first + last)),
    "성명", "이름", "nome", "nomi", "nickname", "soprannome", "닉네임",
)  # fmt: skip
# A heading may have one of these beside it, or be just that.
_PUPIL = (
    "students", "student", "pupils", "pupil", "alunnoa", "alunno", "alunna", "alunni", "studente",
    "studenti", "학생명", "학생",
)  # fmt: skip
_BESIDE = re.compile(f"({'|'.join(_PUPIL)})(?!urname)")


def name_columns(row: list[str]) -> list[list[int]]:
    """Finds the name columns in a heading row: a list for each name, in the order of its parts."""
    bare = [_BESIDE.sub("", key) for key in _keys(row)]
    family, given = _find(_FAMILY, bare), _find(_GIVEN, bare)
    if family and given:
        return [list(both) for both in zip(given, family, strict=False)]
    # Beside another word, "Last" or "성" is likelier to be a pupil's own surname.
    alone = family if len(row) == 1 else []
    return [[at] for at in _find(_WHOLE, bare) or given or _find(_PUPIL, _keys(row)) or alone]


def family_columns(row: list[str]) -> set[int]:
    """Finds the headings that end like a family name's, to put the parts of a name in order."""
    return {at for at, key in enumerate(_keys(row)) if key.endswith(_FAMILY)}


def _find(wanted: tuple[str, ...], keys: list[str]) -> list[int]:
    best = next((key for key in wanted if key in keys), None)
    return [at for at, key in enumerate(keys) if key == best]


def _keys(row: list[str]) -> list[str]:
    return [re.sub(r"[(\[].*|[\W_]", "", cell.casefold()) for cell in row]
