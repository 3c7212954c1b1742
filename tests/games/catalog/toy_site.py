"""The `dominoes` command with the toy game. Bots' workers import this module too, as their main one."""

import toy  # noqa: F401

from dominoes_site.cli import main

if __name__ == "__main__":
    main()
