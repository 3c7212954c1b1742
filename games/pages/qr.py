"""A link as a picture that a phone's camera can follow."""

import io

import segno
from django.http import HttpResponse


def qr_picture(link: str) -> HttpResponse:
    image = io.BytesIO()
    segno.make_qr(link, error="m").save(image, kind="svg", border=3, light="#fff", omitsize=True, xmldecl=False)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
