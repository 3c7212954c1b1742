import json
from copy import deepcopy

from tests.support.patches import patched


class Wire:
    """Stands between a page and its room's socket. With `holding`, moves are kept back.

    `down` may alter a message, and is given whole states in place of patches.
    """

    def __init__(self, page, down=lambda message: None):
        self.holding, self.held = False, []

        def connect(near):
            self.near, far = near, near.connect_to_server()

            def to_page(text):
                message = json.loads(text)
                if message["type"] == "patch":
                    message = patched(self._state, message["changes"])
                if message["type"] == "state":
                    self._state = deepcopy(message)
                down(message)
                near.send(json.dumps(message))

            far.on_message(to_page)
            near.on_message(lambda text: self.held.append(text) if self.holding else far.send(text))

        page.route_web_socket("**/ws/v1/rooms/*", connect)
