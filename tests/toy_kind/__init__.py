"""A whole feature in one folder: sprints, which are one round of Block on an unshuffled set."""
