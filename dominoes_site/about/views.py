from django.conf import settings
from django.contrib.sitemaps import views as sitemap_views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from dominoes_site import __version__
from dominoes_site.about import privacy as privacy_facts
from dominoes_site.about import sitemaps
from dominoes_site.common.public_pages import public_page
from games.base.links import absolute_url
from games.queries import site


@public_page()
@require_safe
def about(request: HttpRequest) -> HttpResponse:
    context = {
        "heading": gettext("About %(site)s") % {"site": site.details().title},
        "summary": gettext("What this site is, and how to reach its owner."),
        "version": __version__,
    }
    return render(request, "about/about.html", context)


@public_page()
@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    summary = gettext("What this site keeps about you, for how long, and who can see it.")
    context = {"heading": gettext("Privacy"), "summary": summary, **privacy_facts.facts()}
    return render(request, "about/privacy.html", context)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    context = {
        # A tunnel's address is only for those who were invited.
        "private_paths": ["/"] if settings.TUNNEL else sitemaps.private_paths(),
        "sitemap": absolute_url(request, reverse("sitemap")),
    }
    return render(request, "about/robots.txt", context, content_type="text/plain; charset=utf-8")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    return sitemap_views.sitemap(request, sitemaps.sitemaps(absolute_url(request, "")))
