"""The operator's pages. Players can be managed; money and rounds can only be read."""

import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy, override

from games.accounts import tokens
from games.accounts.models import Entry, Player, Wallet
from games.accounts.names import player_name
from games.crash.models import Chain, CrashBet, CrashRound
from games.crash.records import crash_point
from games.crash.seating import FORMER_PLAYER
from games.fair.amounts import chips_text, hundredths_text
from games.fair.messages import phrase
from games.rounds.models import Pair, Round


def _guest_tag(searched: str) -> str | None:
    """The 37f5 of a guest's name, as a page in any of the site's languages shows it."""
    for code, _ in settings.LANGUAGES:
        with override(code):
            before, _, after = player_name("Guest \0").casefold().partition("\0")
        name = f"{re.escape(before)}([0-9a-f]+){re.escape(after)}"
        if found := re.fullmatch(name, " ".join(searched.casefold().split())):
            return found[1]
    return None


class OperatorSite(admin.AdminSite):
    site_header = site_title = "Fairhand"
    index_title = gettext_lazy("The house")

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one sign-in page, which has the rate limit."""
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))


site = OperatorSite()


class Guarded(admin.ModelAdmin):  # type: ignore[type-arg]
    ordering = ("-id",)
    show_full_result_count = False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if any("\0" in value for _, values in request.GET.lists() for value in values):
            raise BadRequest(phrase("A search or a filter cannot hold a NUL character."))
        return super().changelist_view(request, extra_context)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        """A guest's name is not stored: it is made from the start of their public id."""
        if self.search_fields and (tag := _guest_tag(search_term)):
            player = self.search_fields[0].partition("username")[0]
            named = {f"{player}username": None, f"{player}public_id__startswith": tag}
            return queryset.filter(**named), False
        return super().get_search_results(request, queryset, search_term)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any column, and `?secret__startswith=` would spell a seed out.
        filters = (*self.list_filter, "wallet", "wallet__id")
        return lookup.removesuffix("__exact") in filters


class ReadOnly(Guarded):
    """Shows the columns of its list and no others."""

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.list_display

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.list_display

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def _chips(column: str) -> Callable[[Model], str | None]:
    @admin.display(description=column)
    def shown(row: Model) -> str | None:
        amount = getattr(row, column)
        return None if amount is None else chips_text(amount, grouped=True)

    return shown


def _times(column: str) -> Callable[[Model], str | None]:
    @admin.display(description=column.replace("_", " "))
    def shown(row: Model) -> str | None:
        hundredths = getattr(row, column)
        return None if hundredths is None else f"{hundredths_text(hundredths)}×"

    return shown


def _player(row: Any) -> str:
    return str(row.wallet.player) if row.wallet and row.wallet.player else FORMER_PLAYER


def _register_read_only(model: type[Model], *columns: Any, **options: Any) -> None:
    if _player in columns:
        options |= {"list_select_related": ["wallet__player"]}
        options.setdefault("search_fields", ["wallet__player__username__iexact"])
    site.register(model, ReadOnly, list_display=columns, **options)


_STAKE_AND_PAYOUT = (_chips("stake"), "status", _chips("payout"), "at")
_register_read_only(Wallet, "id", "player", _chips("balance"), search_fields=["player__username"])
_register_read_only(
    Entry, "id", _player, "kind", _chips("amount"), "ref", "at", list_filter=["kind"]
)
_register_read_only(
    Pair, "commitment", _player, "stage", "client_seed", "round_count", "revealed_at"
)
_register_read_only(Round, "public_id", _player, "game", "nonce", *_STAKE_AND_PAYOUT)
_register_read_only(
    CrashBet,
    "public_id",
    _player,
    "round",
    _times("target"),
    _times("cashed_at"),
    *_STAKE_AND_PAYOUT,
)
_register_read_only(CrashRound, "id", "table", "number", "stage", crash_point)
_register_read_only(
    Chain, "terminating_hash", "length", "first_round", "salt_source", "salt", "retired_at"
)


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A named player who lost the name could never sign in again.
        if "username" in self.fields:
            self.fields["username"].required = True


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("usable_password", None)  # a password is the only way in

    @transaction.atomic
    def save(self, commit: bool = True) -> Any:
        tokens.revoke_all(self.user)
        return super().save(commit)


@admin.register(Player, site=site)
class PlayerAdmin(Guarded, UserAdmin):  # type: ignore[type-arg]
    form = PlayerForm
    change_password_form = PasswordForm
    list_display = ("__str__", "is_active", "is_staff", "joined_at")
    list_filter = ("is_active", "is_staff")
    search_fields = ("username", "public_id__startswith")
    filter_horizontal = ()
    readonly_fields = ("joined_at", "last_login", "more")
    fieldsets = ((None, {"fields": ("username", "is_active", *readonly_fields)}),)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        # A guest given a name would have no password, and could no longer choose one.
        fixed = {"username": obj and obj.is_guest, "is_active": obj == request.user}
        return (*self.readonly_fields, *(name for name in fixed if fixed[name]))

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        player = self.get_object(request, id)
        if player and player.is_guest:
            raise BadRequest(
                phrase("A guest has no password. Setting one would end their only session.")
            )
        return super().user_change_password(request, id, form_url)

    def more(self, player: Player) -> str:
        entries = reverse("admin:accounts_entry_changelist")
        ledger = format_html(
            '<a href="{}?wallet={}">{}</a>', entries, player.wallet.pk, gettext("Ledger")
        )
        if player.is_guest:
            return ledger
        return format_html(
            '<a href="../password/">{}</a> · {}', gettext("Reset the password"), ledger
        )

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)
