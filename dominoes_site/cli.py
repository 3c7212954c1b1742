"""The `dominoes` command: `start`, `serve`, `replay`, and every Django management command."""

import os
import sys

from dominoes_site import __version__
from dominoes_site.environment import SetupError

USAGE = """\
usage: dominoes COMMAND [ARGS]

  start             serve, and open a browser on the site as its owner
  serve             migrate the database and serve the site
  replay FILE...    replay match records, or zips of them; needs no database
  arena A B         measure one bot, or your own function, against another; needs no database
  backup [FILE]     save the database and the secret key while people play
  restore FILE      put a backup back, with the site stopped
  owner-link        print a link that makes whoever confirms it an owner of the site
  runserver [PORT]  serve for development, restarting at each edit; run `migrate` first
  --version         print this project's version
  help              list the other commands (createsuperuser, changepassword, ...)
"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dominoes_site.settings")
    command, *arguments = sys.argv[1:] or ["--help"]
    # The imports are late because `replay` must not need Django, and `serve` must set the environment before it loads.
    try:
        if command in ("-h", "--help"):
            print(USAGE, end="")
        elif command in ("--version", "version"):
            print(__version__)
        elif command == "replay":
            from dominoes_site.play.records import main as replay

            sys.exit(replay(arguments))
        elif command == "serve":
            from dominoes_site.server.serve import main as serve

            serve(arguments)
        elif command == "start":
            from dominoes_site.server.laptop.start import main as start

            start(arguments)
        else:
            from django.core.management import execute_from_command_line

            if command == "runserver":
                os.environ.setdefault("DOMINOES_DEBUG", "on")
            execute_from_command_line([sys.argv[0], command.replace("owner-link", "owner_link"), *arguments])
    except SetupError as error:
        sys.exit(f"dominoes: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
