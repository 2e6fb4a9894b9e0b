from collections.abc import Callable
from typing import Any

from django import forms

from games.messages import explain
from games.rules.errors import GameError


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
