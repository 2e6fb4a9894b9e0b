"""The headings by which exports in English, Italian and Korean name their columns of names.

>>> name_columns(["username", "Last name", "First name", "email"])
[[2, 1]]
"""

# In lower case, without spaces or punctuation, and the surest first.
_FAMILY = ("lastname", "surname", "familyname", "legalsurname", "last", "cognome", "성")
_GIVEN = ("firstname", "givenname", "forename", "legalforename", "first", "name", "nome", "이름")
_WHOLE = (
    "fullname", "name", "names", "displayname", "nominativo", "cognomenome", "cognomeenome",
    "nomecognome", "nomeecognome", "성명", "이름", "nome", "nomi", "nickname", "soprannome",
    "닉네임",
)  # fmt: skip
# A heading may have one of these beside it, or be just that.
_PUPIL = (
    "students", "student", "pupils", "pupil", "alunnoa", "alunno", "alunna", "alunni", "studente",
    "studenti", "학생명", "학생",
)  # fmt: skip


def name_columns(row: list[str]) -> list[list[int]]:
    """Finds the name columns in a heading row: a list for each name, in the order of its parts."""
    keys = ["".join(filter(str.isalnum, cell.partition("(")[0].casefold())) for cell in row]
    bare = list(map(_without_pupil, keys))
    family, given = _find(_FAMILY, bare), _find(_GIVEN, bare)
    if family and given:
        in_order = (family, given) if bare[family[0]] == "성" else (given, family)
        return [list(both) for both in zip(*in_order, strict=False)]
    # Beside another word, "Last" or "성" is likelier to be a pupil's own surname.
    alone = family if len(row) == 1 else []
    return [[at] for at in _find(_WHOLE, bare) or given or _find(_PUPIL, keys) or alone]


def _find(wanted: tuple[str, ...], keys: list[str]) -> list[int]:
    best = next((key for key in wanted if key in keys), None)
    return [at for at, key in enumerate(keys) if key == best]


def _without_pupil(key: str) -> str:
    for word in _PUPIL:
        key = key.removeprefix(word).removesuffix(word)
    return key
