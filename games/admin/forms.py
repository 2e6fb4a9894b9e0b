from django import forms
from django.utils.translation import gettext_lazy as _

from games.play.wallet import LONGEST_REASON
from games.rules.typed import read_change
from games.web.forms import TypedField


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=LONGEST_REASON,
        help_text=_("The player will see it."),
        widget=forms.TextInput({"size": 60}),
    )


class AdjustmentForm(ReasonForm):
    amount = TypedField(
        read_change,
        label=_("Amount"),
        help_text=_("In won. A minus sign takes money away."),
        widget=forms.TextInput(),
    )
    last_entry_id = forms.IntegerField(widget=forms.HiddenInput, required=False, max_value=2**62)

    field_order = ["amount"]
