from django.db import models


class KeptKey(models.Model):
    """One row, on PostgreSQL: the generated secret key, for hosts whose disk does not outlast a deploy."""

    secret = models.TextField()

    def __str__(self) -> str:
        return "The secret key"
