class Cable:
    """Carries a page's room sockets, and can fail as a real link does: with no word to either end."""

    def __init__(self, page):
        self._sockets = 0
        self._dead_up_to = 0
        self._still_delivers = False
        page.route_web_socket("**/ws/v1/rooms/*", self._connect)

    def die(self, still_delivers=False, for_good=False):
        """The open socket falls silent, or later ones too. With `still_delivers`, only the answers are lost."""
        self._dead_up_to = float("inf") if for_good else self._sockets
        self._still_delivers = still_delivers

    def mend(self):
        """Sockets that are opened from now on work."""
        self._dead_up_to = self._sockets

    def _connect(self, near):
        self._sockets += 1
        number, far = self._sockets, near.connect_to_server()
        far.on_message(lambda text: number > self._dead_up_to and near.send(text))
        near.on_message(lambda text: (number > self._dead_up_to or self._still_delivers) and far.send(text))
