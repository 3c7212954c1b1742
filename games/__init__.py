from games import released

released.install()
