"""Web push: messages that reach a device while no page of the site is in front. docs/notices.md describes them."""
