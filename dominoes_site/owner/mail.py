"""Testing the mail settings, and saying in plain words why a message failed."""

from collections import Counter
from contextlib import closing
from typing import NamedTuple

from django.conf import settings
from django.core.mail import get_connection, send_mail
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.base import clock
from games.models import OutboxEntry
from games.notices import outbox
from games.queries import site

_READ, _LISTED = 100, 10

_NO_SERVER = _("No mail server answers at %(server)s. Check the host and the port in DOMINOES_SMTP_URL.")
_SILENT = _(
    "The mail server did not answer, or hung up. Port 587 needs smtp+tls:// and port 465 needs smtps://. "
    "Some hosting companies block these ports until you ask."
)
# Each key is the start of a failure as the outbox stores it. The first that fits is used.
_CAUSES = {
    "gaierror": _("The mail server’s name was not found. Check the host in DOMINOES_SMTP_URL."),
    "ConnectionRefusedError": _NO_SERVER,
    "OSError": _NO_SERVER,
    "TimeoutError": _SILENT,
    "SMTPServerDisconnected": _SILENT,
    "ConnectionResetError": _SILENT,
    "SSLCertVerificationError": _(
        "The mail server’s certificate is not trusted. Check that the host is the one that your provider names."
    ),
    "SSL": _("The mail server does not expect encryption at once. Try smtp+tls:// in place of smtps://."),
    "SMTPNotSupportedError: STARTTLS": _("The mail server offers no encryption on this port. Check the port."),
    "SMTPNotSupportedError: SMTP AUTH": _("The mail server takes no password without encryption. Use smtp+tls://."),
    "SMTPAuthenticationError": _(
        "The mail server refused the user name or the password. Some providers need an “app password”."
    ),
    "SMTPSenderRefused: (530": _("The mail server wants encryption and a login. Use smtp+tls://user:password@host."),
    "SMTPSenderRefused": _("The mail server refused the sender. Set DOMINOES_MAIL_FROM to an address that is yours."),
    "SMTPRecipientsRefused": _("The mail server refused to send to that address."),
    "SMTP": _("The mail server refused the message."),
    outbox.NEVER_TRIED: _("The site was not running in time to send it."),
}


class Failure(NamedTuple):
    """`detail` is the error as it was raised, which has the mail server's own words."""

    detail: str
    is_retried: bool = False

    @property
    def cause(self) -> str:
        words = next((words for start, words in _CAUSES.items() if self.detail.startswith(start)), None)
        return str(words or _("It could not be sent.")) % {"server": f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"}


def send_test(address: str) -> Failure | None:
    """It does not go through the outbox, since the owner is waiting to hear what went wrong."""
    subject = gettext("A test from %(site)s") % {"site": site.details().title}
    try:
        with closing(get_connection()) as connection:
            send_mail(subject, gettext("The site can send email."), None, [address], connection=connection)
    except (OSError, ValueError) as error:  # smtplib's errors are OSErrors, and an unusable address is a ValueError.
        return Failure(outbox.describe(error))
    return None


def recent_failures() -> list[tuple[Failure, int]]:
    """The commonest failures among the latest messages that failed, each with its count."""
    lately = clock.now() - outbox.FAILURES_KEPT_FOR
    failed = OutboxEntry.objects.filter(kind__in=outbox.kinds_in("mail"), expires_at__gt=lately).exclude(failure="")
    latest = failed.order_by("-pk").values_list("failure", "due_at")[:_READ]
    return Counter(Failure(detail, due_at is not None) for detail, due_at in latest).most_common(_LISTED)
