"""What the host's open pages need when a quick tunnel's address changes."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from dominoes_site.server.tunnel.programs import PROGRAMS


def has_changing_address() -> bool:
    return bool(settings.TUNNEL) and not PROGRAMS[settings.TUNNEL].keeps_its_address


def outlives_address(request: HttpRequest) -> bool:
    """Whether the public address may change while this visitor, who does not come through it, stays connected."""
    return has_changing_address() and not request.is_secure()


@never_cache
@require_safe
def public_address(request: HttpRequest) -> HttpResponse:
    if not outlives_address(request):
        raise Http404
    return JsonResponse({"url": settings.PUBLIC_URL})
