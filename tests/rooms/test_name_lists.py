import pytest

from games.rooms.rules.name_lists import read


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Ann\r\n\r\n  Tom  O'Neil \r\n민준\r\n", ["Ann", "Tom O'Neil", "민준"]),
        ("Ann", ["Ann"]),
        ("Ann, Bob", ["Ann", "Bob"]),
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
        ("N.;Cognome;Nome;Classe\n1;Rossi;Maria;3B\n2;Verdi;Ugo;3B", ["Rossi Maria", "Verdi Ugo"]),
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
    ],
)
def test_lists_are_read_as_they_were_meant(pasted, names):
    assert read(pasted) == names
