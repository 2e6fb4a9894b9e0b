from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest

from games.messages import explain
from games.rules.errors import GameError

# Among the largest bites that a form offers, this one asks for a menu.
CHEFS_MENU = 0


class TypedField(forms.Field):
    """A number read by the same parser as in the terminal. A refusal keeps what was typed."""

    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, read: Callable[[str], int], **options: Any) -> None:
        super().__init__(**options)
        self.read = read

    def to_python(self, value: Any) -> int | None:
        text = str(value if value is not None else "")
        if not text.strip() and not self.required:
            return None
        try:
            return self.read(text)
        except GameError as error:
            raise forms.ValidationError(explain(error)) from error


class PlayForm(forms.Form):
    @classmethod
    def of(cls, request: HttpRequest, **initial: Any) -> Any:
        """Builds the form: bound on a POST, or else with initial values from the address."""
        data = request.POST if request.method == "POST" else None
        # The address may hold what was typed before a login.
        return cls(data, initial=initial | request.GET.dict())

    @contextmanager
    def refusals_at(self, **fields: str) -> Iterator[None]:
        """Shows a refusal beside the field that its code's first word names, or above the form."""
        try:
            yield
        except GameError as error:
            self.add_error(fields.get(error.code.partition("_")[0]), explain(error))
