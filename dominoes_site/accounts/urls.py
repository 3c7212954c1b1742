from django.contrib import admin
from django.urls import path
from django.views.decorators.http import require_POST

from dominoes_site.accounts.views import account, emails, login, owner, recovery, seats

urlpatterns = [
    path("r/<str:code>/join", seats.join, name="join"),
    path("r/<str:code>/ask", seats.ask_for_seat, name="ask-for-seat"),
    path("r/<str:code>/seat/<str:secret>", seats.seat_link, name="seat-link"),
    path("r/<str:code>/back", recovery.back_at_table, name="back-at-table"),
    path("back", recovery.waiting_for_owner, name="waiting-for-owner"),
    path("recover", recovery.recover, name="recover"),
    path("owner/<slug:secret>", owner.owner_link, name="owner-link"),
    path("let-in", owner.device_requests, name="device-requests"),
    path("signup", login.sign_up, name="signup"),
    path("login", login.log_in, name="login"),
    path("login/confirm", login.confirm_login, name="confirm-login"),
    path("login/guest/<slug:public_id>", login.return_to_guest, name="return-to-guest"),
    path("logout", login.sign_out, name="logout"),
    path("reset", login.ask_for_reset, name="ask-reset"),
    path("reset/<slug:public_id>/<slug:token>", login.reset_password, name="reset"),
    path("account", account.overview, name="account"),
    path("account/name", account.rename, name="rename"),
    path("account/email", account.change_email, name="change-email"),
    path("account/email/resend", require_POST(account.resend_confirmation), name="resend-confirmation"),
    path("confirm/<slug:public_id>/<slug:token>", emails.confirm, name="confirm-email"),
    path("unsubscribe/<slug:public_id>/<slug:token>", emails.unsubscribe, name="unsubscribe"),
    path("account/password", account.change_password, name="change-password"),
    path("account/tokens", account.make_token, name="make-token"),
    path("account/tokens/<int:number>/revoke", account.revoke_token, name="revoke-token"),
    path("account/bot", account.mark_as_bot, name="mark-as-bot"),
    path("account/blocks/<slug:public_id>/remove", require_POST(account.unblock), name="unblock"),
    path("account/recovery-code", recovery.recovery_code, name="recovery-code"),
    path("account/data.zip", account.download_data, name="download-data"),
    path("account/delete", account.delete, name="delete-account"),
    # The admin's own versions of these would keep no guest's matches and end no sockets.
    path("admin/login/", login.log_in, name="admin-login"),
    path("admin/logout/", login.sign_out),
    path("admin/password_change/", account.change_password),
    path("admin/", admin.site.urls),
]
