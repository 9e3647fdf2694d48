from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from games.accounts import limits, services, storage_limits
from games.accounts.access import current_player, open_to_tokens
from games.accounts.forms import SignInForm, UsernameForm
from games.accounts.models import Player
from games.fair.amounts import chips_text
from games.fair.refusal import Refusal
from games.ui.http import page_methods, see_other, tell_once
from games.ui.json_answers import json_answer, wants_json
from games.ui.language import worded


def _count_guest(request: HttpRequest) -> None:
    limits.spend(limits.GUESTS, limits.client_address(request))
    storage_limits.count_guest(request)


def enter_as_guest(request: HttpRequest, then: str) -> HttpResponse:
    if current_player(request) is None:
        _count_guest(request)
        auth.login(request, services.create_guest())
    return see_other(request, then)


@open_to_tokens
@csrf_exempt
@require_POST
def guest(request: HttpRequest) -> HttpResponse:
    # A program has no CSRF token, and names no origin. Another site's page does, and is checked.
    is_program = wants_json(request) and "Origin" not in request.headers
    return (_new_guest if is_program else csrf_protect(_new_guest))(request)


def _new_guest(request: HttpRequest) -> HttpResponse:
    if wants_json(request):  # a new guest whoever asks, so never a token for an existing account
        _count_guest(request)
        player, token = services.create_guest_with_token()
        return json_answer({"token": token, "balance": chips_text(player.wallet.balance)})
    then = request.POST.get("next", "")
    local = then.startswith("/") and then.isprintable()
    return enter_as_guest(
        request, then if local and url_has_allowed_host_and_scheme(then, None) else "/"
    )


def _count_attempt(request: HttpRequest) -> str:
    # One spelling for all that sign in to the same account.
    username = Player.normalize_username(request.POST.get("username", "").strip()).lower()
    limits.spend(limits.USERNAME, username)
    return username


def _already_set(request: HttpRequest, field: str) -> Player | None:
    """The player whose password this form has set once already.

    The first of two taps ends the session that the second still carries, and the browser drops
    the new cookie with the first answer. So the second is taken as a sign-in, and counted as one.
    """
    if not (password := request.POST.get(field)):
        return None
    found = auth.authenticate(request, username=_count_attempt(request), password=password)
    return found if isinstance(found, Player) and current_player(request) in (None, found) else None


def _to_account(request: HttpRequest, notice: str) -> HttpResponse:
    tell_once(request, messages.SUCCESS, notice)
    return redirect("account")


@limits.takes_a_password
@sensitive_post_parameters()
@page_methods
def sign_up(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    form = UsernameForm(request.POST if request.method == "POST" else None)
    done = gettext("You are now {name}. Your chips and history came along.")
    if player and player.is_guest and form.is_valid():
        try:
            services.take_username(player=player, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(refusal.field, worded(refusal.message))
            player.refresh_from_db(fields=["username"])
        else:
            auth.update_session_auth_hash(request, player)
            return _to_account(request, done.format(name=player))
    if player and player.is_guest:
        return render(request, "accounts/sign_up.html", {"form": form})
    if named := _already_set(request, "password"):
        auth.login(request, named)
        return _to_account(request, done.format(name=named))
    return redirect("account") if player else auth_views.redirect_to_login(request.path)


@page_methods
def sign_out(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player and (request.method != "POST" or (player.is_guest and "abandon" not in request.POST)):
        return render(request, "accounts/sign_out.html")
    auth.logout(request)
    return redirect("lobby")


@method_decorator(limits.takes_a_password, "dispatch")
class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def post(self, request: HttpRequest, *args: str, **kwargs: object) -> HttpResponse:
        _count_attempt(request)
        return super().post(request, *args, **kwargs)


@limits.takes_a_password
@sensitive_post_parameters()
@page_methods
def change_password(request: HttpRequest) -> HttpResponse:
    player, form = current_player(request), None
    done = gettext("Your password is changed, and your other devices are signed out.")
    if player and player.tokens.exists():
        done += " " + gettext("Your tokens are revoked.")
    if player:
        form = PasswordChangeForm(player, request.POST if request.method == "POST" else None)
        if form.is_valid():
            if services.change_password(player=player, password=form.cleaned_data["new_password1"]):
                auth.update_session_auth_hash(request, player)
                return _to_account(request, done)
            form.add_error(None, gettext("Your password was just changed somewhere else."))
    stamp = request.POST.get("stamp")
    changed = _already_set(request, "new_password1") if stamp else None
    if changed and changed.password_stamp != stamp:
        auth.login(request, changed)
        return _to_account(request, done)
    if player is None:
        return auth_views.redirect_to_login(request.path)
    return render(request, "accounts/password.html", {"form": form})
