from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy, ngettext_lazy

from games.accounts.access import current_player
from games.accounts.models import Player

# Django's own texts on these forms, named here so that a catalogue can word them as it does the rest.
_REWORDED = (
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    ngettext_lazy(
        "Your password must contain at least %(min_length)d character.",
        "Your password must contain at least %(min_length)d characters.",
    ),
    gettext_lazy("Your password can’t be a commonly used password."),
    gettext_lazy("Your password can’t be entirely numeric."),
    gettext_lazy("Your old password was entered incorrectly. Please enter it again."),
)


class UsernameForm(forms.Form):
    username = forms.CharField(
        label=gettext_lazy("Username"),
        validators=Player._meta.get_field("username").validators,
        help_text=gettext_lazy("Other players see it at shared tables."),
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = forms.CharField(
        label=gettext_lazy("Password"),
        strip=False,
        max_length=256,
        validators=[password_validation.validate_password],
        help_text=gettext_lazy("At least 8 characters. There is no e-mail reset, so keep it safe."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class SignInForm(AuthenticationForm):
    """Makes a guest confirm that signing in leaves their history behind."""

    error_messages = {
        "invalid_login": gettext_lazy(
            "That username and password do not match. The password is case-sensitive."
        ),
    }

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(request, *args, **kwargs)
        self.fields["username"].label = gettext_lazy("Username")
        player = current_player(request)
        if player and player.is_guest:
            self.fields["abandon"] = forms.BooleanField(
                label=gettext_lazy("Abandon this guest's chips and history"),
                error_messages={
                    "required": gettext_lazy("Tick this to go on, or take a username first.")
                },
            )

    def confirm_login_allowed(self, user: object) -> None:
        """Suspension stops bets, not signing in."""


class DeletionForm(forms.Form):
    """A named player confirms with their password, and a guest with a tick."""

    def __init__(self, player: Player, *args: Any) -> None:
        super().__init__(*args)
        self.player = player
        if player.is_guest:
            self.fields["confirm"] = forms.BooleanField(
                label=gettext_lazy("I understand that this cannot be undone"),
                error_messages={"required": gettext_lazy("Tick this to go on.")},
            )
        else:
            self.fields["password"] = forms.CharField(
                label=gettext_lazy("Your password"),
                strip=False,
                widget=forms.PasswordInput({"autocomplete": "current-password"}),
            )

    def clean_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(gettext_lazy("That is not your password."))
