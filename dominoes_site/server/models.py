from django.db import models


class KeptKey(models.Model):
    """The generated secret key, kept in PostgreSQL for hosts that get a new disk at each deploy. It has one row."""

    secret = models.TextField()

    def __str__(self) -> str:
        return "The secret key"
