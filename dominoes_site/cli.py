"""The `dominoes` command: `serve`, `replay`, and every Django management command."""

import os
import sys

from dominoes_site.environment import SetupError

USAGE = """\
usage: dominoes COMMAND [ARGS]

  serve             migrate the database and serve the site
  replay FILE...    replay match records, or zips of them; needs no database
  backup FILE       copy the database while people play
  owner-link        print a link that makes whoever confirms it an owner of the site
  help              list the other commands (createsuperuser, changepassword, ...)
"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dominoes_site.settings")
    command, *arguments = sys.argv[1:] or ["--help"]
    # Imported late: `replay` must not need Django, and `serve` configures it first.
    try:
        if command in ("-h", "--help"):
            print(USAGE, end="")
        elif command == "replay":
            from dominoes_site.play.records import main as replay

            sys.exit(replay(arguments))
        elif command == "serve":
            from dominoes_site.server.serve import main as serve

            serve(arguments)
        else:
            from django.core.management import execute_from_command_line

            execute_from_command_line([sys.argv[0], command.replace("owner-link", "owner_link"), *arguments])
    except SetupError as error:
        sys.exit(f"dominoes: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
