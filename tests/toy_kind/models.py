from django.db import models

from games.models import Player, Room


class Sprint(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="sprints")
    room = models.OneToOneField(Room, models.CASCADE)
    points = models.IntegerField(null=True)

    def __str__(self):
        return f"Sprint {self.pk}"
