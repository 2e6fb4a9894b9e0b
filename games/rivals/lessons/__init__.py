"""The five lessons. Each file is a title and a list of steps."""

from games.rivals.lessons import backwards, endings, menus, mixing, stakes

LESSONS = {
    "endings": endings.LESSON,
    "backwards": backwards.LESSON,
    "menus": menus.LESSON,
    "mixing": mixing.LESSON,
    "stakes": stakes.LESSON,
}
