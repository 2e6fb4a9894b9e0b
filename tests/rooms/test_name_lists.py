import csv
import re
from io import StringIO
from itertools import product
from unicodedata import normalize

import pytest

from games.rooms.rules.name_lists import read
from tests.rooms.lessons import points
from tests.tables import text_of


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Ann\r\n\r\n  Tom  O'Neil \r\n민준\r\n", ["Ann", "Tom O'Neil", "민준"]),
        ("Ann", ["Ann"]),
        ("Ann and Bob", ["Ann", "Bob"]),
        ("김민수 이영희 박철수", ["김민수", "이영희", "박철수"]),
        ("Ann; Bob; Carla", ["Ann", "Bob", "Carla"]),
        ("Anna, Luca e Giulia", ["Anna", "Luca", "Giulia"]),
        ("Ann, Bob, and Carla.", ["Ann", "Bob", "Carla"]),
        ("Tonight:\nAnn, Bob,\nCarla, Dan", ["Ann", "Bob", "Carla", "Dan"]),
        ("민준、서연、지호", ["민준", "서연", "지호"]),
        ("1. Ann\n2) Bob\n- Carla\n• Dan\n10 Eve", ["Ann", "Bob", "Carla", "Dan", "Eve"]),
        ("Pupil 1\nPupil 2", ["Pupil 1", "Pupil 2"]),
        ("Rossi, Maria\nDe Santis, Luca", ["Rossi Maria", "De Santis Luca"]),
        ('"Rossi, Maria"\n"Verdi, Ugo"', ["Rossi Maria", "Verdi Ugo"]),
        ("Maria\tRossi", ["Maria Rossi"]),
        ("Ann\tBob\tCarla", ["Ann", "Bob", "Carla"]),
        ("N.;Cognome;Nome;Classe\n1;Rossi;Maria;3B\n2;Verdi;Ugo;3B", ["Maria Rossi", "Ugo Verdi"]),
        ("번호\t이름\n1\t김민준\n2\t이서연", ["김민준", "이서연"]),
        ("Ann\t01/02/2012\t7,5\tann@example.org\nBob\t\t8\t", ["Ann", "Bob"]),
        ("번호\t이름\t성별\n1\t박민수\t남", ["박민수"]),
        ("Student Name\tDate of birth\nAnn Lee\t1/2/2012", ["Ann Lee"]),
        ("Ann Lee <ann@example.org>; Bob Ray <bob@example.org>", ["Ann Lee", "Bob Ray"]),
        ("Rossi,Maria,F\nBianchi,Luca,M", ["Rossi Maria", "Bianchi Luca"]),
        ("Lee, Ann; Ray, Bob", ["Lee Ann", "Ray Bob"]),
        ("Tonight: Ann, Bob and Carla", ["Ann", "Bob", "Carla"]),
        ("Class 3B\n1번 김민수\nBob", ["김민수", "Bob"]),
        ("1\n2\n,,\n", []),
        ("username,firstname,lastname,email\naquill,Ada,Quill,a@example.org", ["Ada Quill"]),
        ('"First name","Last name",Groups\nAda,Quill,"Group A"', ["Ada Quill"]),
        ("Elenco alunni classe 3B\nCognome\tNome\nFERRI\tANNA", ["ANNA FERRI"]),
        ("Cognome;Nome;Codice Fiscale\nFERRI;ANNA;FRRNNA12D43Z999X", ["ANNA FERRI"]),
        ("1 FERRI ANNA 03/04/2012", ["FERRI ANNA"]),
        ("번호\t성명\t비고\n2\t박도윤\t특수교육", ["박도윤"]),
        (
            "번호\t성명\t번호\t성명\n1\t김하늘\t3\t이서준\n2\t박도윤\t\t",
            ["김하늘", "이서준", "박도윤"],
        ),
        ("성\t이름\n박\t도윤", ["박도윤"]),
        ("1\t박도윤\t특수교육\n2\t김하늘\t", ["박도윤", "김하늘"]),
        (
            "Student ID,Student First Name,Student Last Name,Parent Name\n7,Ada,Quill,Eve Quill",
            ["Ada Quill"],
        ),
        ('Student,ID,Section\n"Quill, Ada",7,Maths', ["Quill Ada"]),
    ],
)
def test_lists_are_read_as_they_were_meant(pasted, names):
    assert read(pasted).names == names


ROWS = [
    ["No.", "Last name", "First name", "Notes"],
    ["1", "De Luca", "Ada", "late, often"],
    ["2", "O'Neil", "Tom", ""],
]


@pytest.mark.parametrize("separator", "\t;,|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_every_usual_way_of_saving_a_list_gives_the_same_names(separator, quoting, case):
    heading, *pupils = ROWS
    for above, between, end in product(
        [[], [["Class 3B, 2026"], []]], [[], [["", "", "", ""]]], ["\n", "\r\n"]
    ):
        saved = StringIO()
        writer = csv.writer(saved, delimiter=separator, quoting=quoting, lineterminator=end)
        writer.writerows([*above, list(map(case, heading)), pupils[0], *between, pupils[1]])
        found = read("\ufeff" + saved.getvalue())
        assert (found.names, found.left_out) == (["Ada De Luca", "Tom O'Neil"], [])
        assert [taken for _, taken in found.columns] == [False, True, True, False]
        assert (found.has_heading, found.are_alike, found.are_halves) == (True, False, False)


def paste(client, room, **fields):
    return client.post(f"/rooms/{room.key}/members/", fields)


def box(page):
    return page.context["form"]["names"].value().splitlines()


def test_even_a_clean_list_is_shown_before_it_is_added(room, as_ann):
    page = paste(as_ann, room, names="Ada\nTom\nada")
    assert (box(page), room.members.count()) == (["Ada", "Tom", "ada 2"], 0)
    assert paste(as_ann, room, names="Ada\nQuill, Tom", checked=1).status_code == 302
    assert list(points(room)) == ["Ada", "Quill, Tom"]


def test_doubtful_rows_are_pointed_out(room, as_ann):
    page = paste(
        as_ann, room, names="Last Name,First Name,Essay\nDate,,Sep 1\nPoints,,100\nQuill,Ada,88"
    )
    assert (box(page), page.context["left_out"]) == (
        ["Ada Quill"],
        ["Date · Sep 1", "Points · 100"],
    )


def test_where_the_columns_are_unclear_the_host_ticks_them(room, as_ann):
    pasted = "aquill,Ada,Quill\ntlee,Tom,Lee"
    assert "Which columns make one name?" in text_of(paste(as_ann, room, names=pasted))
    again = paste(as_ann, room, pasted=pasted, checked=1, reread="columns", columns=[1, 2])
    assert (box(again), room.members.count()) == (["Ada Quill", "Tom Lee"], 0)


def test_two_words_with_a_comma_are_one_pupil_and_a_question(room, as_ann):
    page = paste(as_ann, room, names="Quill, Ada")
    assert (box(page), "Each is another person" in page.text) == (["Quill Ada"], True)
    assert box(paste(as_ann, room, pasted="Quill, Ada", reread="cells")) == ["Quill", "Ada"]


def test_a_name_that_cannot_be_used_holds_up_no_other(room, as_ann):
    long = "Maria Antonietta Giuseppina De Santis"
    for checked in ({}, {"checked": 1}):
        page = paste(as_ann, room, names=f"Anna\n{long}\nComputer", **checked)
        assert f"{long} ”: Shorten it to 30" in text_of(page)
        assert "Computer ”: The site uses that name" in text_of(page)
    assert (box(page), list(points(room))) == ([long, "Computer"], ["Anna"])


def test_a_second_marco_who_comes_later_has_a_way_in(room, as_ann):
    paste(as_ann, room, names="Marco", checked=1)
    assert "add a line such as “Marco 2”" in text_of(paste(as_ann, room, names="Marco\nZoe"))
    paste(as_ann, room, names="Zoe\nMarco 2", checked=1)
    assert list(points(room)) == ["Marco", "Zoe", "Marco 2"]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Students\nLast name,First name\nQuill,Ada\nFerri,Anna", ["Ada Quill", "Anna Ferri"]),
        ("Alunni (3B)\nN;Cognome;Nome\n1;FERRI;ANNA", ["ANNA FERRI"]),
        ("Name:,Year 7 Maths\nSurname,Forename\nQuill,Ada", ["Ada Quill"]),
        ("김\t하늘\n성\t시우\n이\t서준", ["김하늘", "성시우", "이서준"]),
        ("Ada,Quill\nJames,Last\nTom,Hay", ["Ada Quill", "James Last", "Tom Hay"]),
        ("Name\nQuill, Ada\nFerri, Anna", ["Quill Ada", "Ferri Anna"]),
        ("FERRI ANNA\tDSA\nROSSI MARIO\tBES", ["FERRI ANNA", "ROSSI MARIO"]),
        ("2\t박도윤\t특수교육\n3\t이준\t\n4\t김하늘\t한부모", ["박도윤", "이준", "김하늘"]),
        ('Student,ID\n  Points Possible,\n"Quill, Ada",12', ["Quill Ada"]),
    ],
)
def test_no_title_or_pupil_is_taken_for_the_heading_and_no_remark_for_a_name(pasted, names):
    assert read(pasted).names == names


def test_a_changed_tick_or_a_new_table_is_read_again_before_anything_is_added(room, as_ann):
    shown = {"names": "Ada late\nLi ill", "pasted": "Ada\tlate\nLi\till", "taken": [0, 1]}
    assert box(paste(as_ann, room, checked=1, columns=[0], **shown)) == ["Ada", "Li"]
    assert box(paste(as_ann, room, checked=1, names="1,Ada,Quill,03/04/2012")) == ["Ada Quill"]
    assert room.members.count() == 0


CLASS = ["Ida Brandt", "Tom Ellery", "Luz Vega"]


def table(heading, row, separator="\t"):
    pupils = [row.format(*name.split()) for name in CLASS]
    return "\n".join([heading, *pupils]).strip().replace("|", separator)


def ticks(page):
    return re.findall(r'<input id="(heading|column-\d+)"[^>]*\schecked', page.text)


def retick(client, room, page, *wanted):
    """Sends the check step back with these ticks, by the button that adds the names."""
    taken = re.findall(r'name="taken" value="(\w+)"', page.text)
    fields = {"pasted": page.context["pasted"], "names": "\n".join(box(page)), "taken": taken}
    fields["heading"] = [each for each in wanted if each == "heading"]
    fields["columns"] = [each for each in wanted if each != "heading"]
    return paste(client, room, checked=1, **fields)


@pytest.mark.parametrize("separator", "\t;,")
@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("", "{}|{}|Student"),
        ("", "{}|{}|Studente"),
        ("", "{}|{}|학생"),
        ("", "Student|{}|{}"),
        ("Select all|First name / Last name", "Select '{0} {1}'|{0[0]}{1[0]}{0} {1}"),
        ("", "Maths|{} {}|Student"),
        ("", "Select '{0} {1}'|{0} {1}|{0}@example.org|Student|No groups|Never"),
        ("Select all|First name / Last name|Roles", "Select '{0} {1}'|{0} {1}|Student"),
        ("Seleziona tutto|Nome / Cognome|Ruoli", "Seleziona '{0} {1}'|{0} {1}|Studente"),
        ("모두 선택|성 / 이름|역할", "'{0} {1}' 선택|{0} {1}|학생"),
        ("First Name [Required]|Last Name [Required]|Org Unit Path", "{}|{}|/Pupils"),
        ("Last Name|First Name|Email Address|Essay", "{1}|{0}|{0}@example.org|88"),
        ("Student surname|Student's forename", "{1}|{0}"),
    ],
)
def test_a_value_that_rows_repeat_is_neither_a_name_nor_a_heading(heading, row, separator):
    found = read(table(heading, row, separator))
    assert (found.names, found.left_out, found.has_heading) == (CLASS, [], bool(heading))
    assert (found.are_alike, found.are_halves) == (False, False)


def test_a_role_is_no_heading_even_where_roles_are_mixed():
    pasted = table("", "{}|{}|Student") + "\nAl\tRay\tTeacher" * 3
    assert read(pasted).names[:3] == CLASS


def test_the_columns_are_shown_under_a_known_heading_too(room, as_ann):
    page = paste(as_ann, room, names=table("No.|Surname|Name", "7|{1}|{0}"))
    assert ticks(page) == ["heading", "column-1", "column-2"]
    assert "Surname · Brandt · Ellery · Vega" in page.text
    assert box(retick(as_ann, room, page, "heading", 2)) == ["Ida", "Tom", "Luz"]
    assert retick(as_ann, room, page, "heading", 1, 2).status_code == 302
    assert list(points(room)) == CLASS


@pytest.mark.parametrize("pasted", ["Ada\nTom", "Name\nAda", "Ann, Bob and Carla"])
def test_a_list_without_columns_has_no_ticks(pasted):
    assert read(pasted).columns == []


@pytest.mark.parametrize("title", ["", "Class 3B\n", "Autumn term\n"])
def test_an_unknown_heading_is_one_tick_from_right(room, as_ann, title):
    page = paste(as_ann, room, names=title + table("Vorname|Nachname|Nr", "{}|{}|7"))
    assert (box(page), ticks(page)) == (["Vorname Nachname", *CLASS], ["column-0", "column-1"])
    again = retick(as_ann, room, page, "heading", 0, 1)
    assert (box(again), ticks(again)) == (CLASS, ["heading", "column-0", "column-1"])
    assert room.members.count() == 0


@pytest.mark.parametrize("pasted", ['ID,LastFirst\n7,"Vega, Luz"', "LastFirst\nVega, Luz"])
def test_a_heading_of_both_parts_is_no_pupil(pasted):
    assert read(pasted).names == ["Vega Luz"]


def test_a_pupil_who_was_taken_for_the_heading_is_one_tick_from_right(room, as_ann):
    page = paste(as_ann, room, names="First,Last\nAda,Quill")
    assert box(retick(as_ann, room, page, 0, 1)) == ["First Last", "Ada Quill"]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Preferred Surname,Forename\nBrandt,Ida\nVega,Ida", ["Ida Brandt", "Ida Vega"]),
        ("Name (Last, First)\nRossi, Maria\nVerdi, Ugo", ["Rossi Maria", "Verdi Ugo"]),
        ("Preferred Surname,Forename\n김,민준\n이,서연", ["김민준", "이서연"]),
    ],
)
def test_half_names_are_pointed_out_above_the_box(room, as_ann, pasted, names):
    page = paste(as_ann, room, names=pasted)
    assert page.text.index("Only half of each name") < page.text.index("<textarea")
    again = retick(as_ann, room, page, "heading", 0, 1)
    assert (box(again), "Check which columns" in again.text) == (names, False)


def test_names_that_are_mostly_alike_are_pointed_out_above_the_box(room, as_ann):
    page = retick(as_ann, room, paste(as_ann, room, names=table("", "{}|{}|Student")), 2)
    assert page.text.index("Most of these names are alike") < page.text.index("<textarea")
    assert not read("Marco\nAda\nTom\nMarco").are_alike


def test_no_choice_of_columns_takes_the_ticks_away(room, as_ann):
    page = paste(as_ann, room, names="Ada,Quill,7\n" * 150)
    for wanted in ([2], []):
        assert 'id="column-0"' in retick(as_ann, room, page, *wanted).text


@pytest.mark.parametrize(
    "heading", ["Last Name|First Name", "Cognome|Nome", "성|이름", "First name|Last name", ""]
)
@pytest.mark.parametrize("step", [1, -1])
def test_a_korean_family_name_comes_first_under_any_heading(heading, step):
    rows = [heading, "김|민준", "김|서연", "김|지호", "남궁|민수"]
    pasted = "\n".join(",".join(row.split("|")[::step]) for row in rows)
    assert read(pasted).names == ["김민준", "김서연", "김지호", "남궁민수"]


def test_the_heading_says_which_of_two_syllables_is_the_family_name():
    assert read("First name,Last name\n솔,김\n민,남궁").names == ["김솔", "남궁민"]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        (normalize("NFD", "성,이름\n김,민준"), ["김민준"]),
        ("성,이름,성별\n남,주혁,남\n김,서연,여", ["남주혁", "김서연"]),
        ("1,남,김민준\n2,여,이서연", ["김민준", "이서연"]),
        ("sep=,\n" + table("", "{}|{}|Student", ","), CLASS),
    ],
)
def test_what_a_spreadsheet_adds_or_changes_spoils_no_name(pasted, names):
    assert read(pasted).names == names


def test_a_page_whose_rows_break_over_several_lines_gives_its_names():
    row = "Select '{0} {1}'\n|{0} {1}|{0}@example.org|Student|No groups|\nActive"
    assert read(table("Select all\nFirst name / Last name\nSort by name", row)).names == CLASS


def test_a_column_that_is_empty_at_the_top_is_shown_too():
    assert read("Ada,\nTom,\nLi,\nBo,\nLuz,Vega").columns[1] == ("Vega", False)


@pytest.mark.parametrize(
    ("pasted", "are_halves"),
    [
        ("Name,Role\nIda,Student\nTom,Student", False),
        ("민준,학생\n서연,학생\n지호,학생", False),
        ("Nguyen,An\nNguyen,Binh\nTran,Dung", True),
        ("Name (Last, First)\nRossi, Maria", True),
    ],
)
def test_a_role_beside_first_names_is_not_taken_for_their_other_half(pasted, are_halves):
    assert read(pasted).are_halves == are_halves
