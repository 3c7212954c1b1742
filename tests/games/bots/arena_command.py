"""`dominoes arena`, in this process."""

from io import StringIO

from django.core.management import call_command

from games.management.commands.arena import Command


def printed(*arguments):
    """Its lines, but for the timings, which never repeat."""
    output = StringIO()
    call_command(Command(), *arguments, stdout=output)
    return [line for line in output.getvalue().splitlines() if "CPU" not in line]
