"""Saving house rules, and the list of those that are saved."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from dominoes_site.accounts.guests import current_player, named_player
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.lobby import saved_rules
from dominoes_site.lobby.models import SavedRules
from games.base.links import absolute_url
from games.base.names import NAME_LENGTH
from games.base.refusals import Refusal
from games.words.titles import clean_rules_name


@never_cache
@require_safe
def my_rules(request: HttpRequest) -> HttpResponse:
    context = {
        "saved": saved_rules.of(current_player(request)),
        "site": absolute_url(request, ""),
    }
    return render(request, "lobby/my_rules.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def save_rules(request: HttpRequest) -> HttpResponse:
    """The rules are in the address, as in their link."""
    rules = saved_rules.Described.of(request.GET, saved_rules.title_in(request.GET))
    typed, errors, is_taken = request.POST.get("title", rules.title), rules.form.errors, False
    status = 400 if errors else 200
    if request.method == "POST" and not errors:
        try:
            title = clean_rules_name(typed)
            with all_or_nothing(request):
                player = named_player(request, may_be_nameless=True)
                saved_rules.save(player, title, rules.form, may_replace=request.POST.get("replace") == typed)
        except saved_rules.TitleTakenError:
            is_taken, status = True, 409
        except Refusal as refusal:
            errors, status = [refusal.message], refusal.status
        else:
            messages.success(request, gettext("“%(title)s” is saved.") % {"title": title})
            return redirect("my-rules")
    context = {"rules": rules, "typed": typed, "errors": errors, "is_taken": is_taken, "title_length": NAME_LENGTH}
    return render(request, "lobby/save_rules.html", context, status=status)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def delete_rules(request: HttpRequest, number: int) -> HttpResponse:
    saved = next((each for each in saved_rules.of(current_player(request)) if each.id == number), None)
    if saved and request.method != "POST":
        return render(request, "lobby/delete_rules.html", {"rules": saved.rules})
    if saved:
        SavedRules.objects.filter(pk=saved.id).delete()
    return redirect("my-rules")
