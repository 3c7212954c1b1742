from django.urls import path

from dominoes_site.owner.views import moderation, reporting, site

urlpatterns = [
    path("owner", site.overview, name="owner"),
    path("owner/site/details", site.change_details, name="change-site-details"),
    path("owner/site/notice", site.change_notice, name="change-notice"),
    path("owner/mail/test", site.test_mail, name="test-mail"),
    path("owner/rooms/retry", site.retry_rooms, name="retry-rooms"),
    path("notice", site.notice, name="notice"),
    path("report/<slug:kind>/<slug:code>", reporting.report, name="report"),
    path("moderation", moderation.overview, name="moderation"),
    path("moderation/reports/<int:number>/dismiss", moderation.dismiss, name="dismiss-report"),
    path("moderation/players/<slug:public_id>", moderation.player_page, name="moderate-player"),
    path("moderation/players/<slug:public_id>/ban", moderation.ban, name="ban"),
    path("moderation/players/<slug:public_id>/lift", moderation.lift_ban, name="lift-ban"),
    path("moderation/players/<slug:public_id>/unmark", moderation.unmark_bot, name="unmark-bot"),
    path("moderation/names/<slug:kind>/<int:number>", moderation.rename, name="replace-name"),
]
