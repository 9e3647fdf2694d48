from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from games.accounts import limits, services
from games.accounts.access import current_player, player_required
from games.accounts.forms import SignInForm, UsernameForm
from games.accounts.models import Player
from games.fair.refusal import Refusal
from games.ui.http import page_methods, see_other
from games.ui.templatetags.ui import worded


def enter_as_guest(request: HttpRequest, then: str) -> HttpResponse:
    if current_player(request) is None:
        limits.spend(limits.GUESTS, limits.client_address(request))
        auth.login(request, services.create_guest())
    return see_other(request, then)


@require_POST
def guest(request: HttpRequest) -> HttpResponse:
    then = request.POST.get("next", "")
    local = then.startswith("/") and then.isprintable()
    return enter_as_guest(
        request, then if local and url_has_allowed_host_and_scheme(then, None) else "/"
    )


@limits.takes_a_password
@sensitive_post_parameters()
@page_methods
@player_required
def sign_up(request: HttpRequest, player: Player) -> HttpResponse:
    if not player.is_guest:
        return redirect("account")
    form = UsernameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            services.take_username(player=player, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(refusal.field, worded(refusal.message))
        else:
            auth.update_session_auth_hash(request, player)
            messages.success(
                request,
                gettext("You are now {name}. Your chips and history came along.").format(
                    name=player
                ),
            )
            return redirect("account")
    return render(request, "accounts/sign_up.html", {"form": form})


@page_methods
@player_required
def sign_out(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method != "POST" or (player.is_guest and "abandon" not in request.POST):
        return render(request, "accounts/sign_out.html")
    auth.logout(request)
    return redirect("lobby")


@method_decorator(limits.takes_a_password, "dispatch")
class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def post(self, request: HttpRequest, *args: str, **kwargs: object) -> HttpResponse:
        # One spelling for all that sign in to the same account.
        username = Player.normalize_username(request.POST.get("username", "").strip()).lower()
        limits.spend(limits.USERNAME, username)
        return super().post(request, *args, **kwargs)


@method_decorator(limits.takes_a_password, "dispatch")
class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = gettext_lazy(
        "Your password is changed, and your other devices are signed out."
    )
