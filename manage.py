#!/usr/bin/env python3
"""Django's command line, the same as `dominoes`."""

from dominoes_site.cli import main

if __name__ == "__main__":
    main()
