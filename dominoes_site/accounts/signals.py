"""For the apps that keep something of a player's. `games.bans` has those of a ban."""

from django.dispatch import Signal

# Sent with `guest` and `heir`, once the guest's seats and results have moved. It may be sent again for the same two.
guest_absorbed = Signal()
# Sent with `player`, inside the transaction that deletes them.
player_deleted = Signal()
