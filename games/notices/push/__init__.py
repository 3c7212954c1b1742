"""Web push, which reaches a device while no page of the site is in front. See docs/playing/notifications.md."""
