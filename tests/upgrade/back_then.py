"""The `dominoes` command, of any version, with its clocks set back by TEST_CLOCK_BEHIND ms. They go on running."""

import os

if __name__ == "__main__":
    from django.utils import timezone

    from dominoes_site.cli import main
    from games.base import clock

    true_time, behind = clock.now, int(os.environ["TEST_CLOCK_BEHIND"])
    clock.now = lambda: true_time() - behind
    timezone.now = lambda: clock.as_datetime(clock.now())
    main()
