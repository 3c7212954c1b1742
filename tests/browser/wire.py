import json


class Wire:
    """Stands between a page and its room's socket. `down` may alter a message; with `holding`, moves are kept back."""

    def __init__(self, page, down=lambda message: None):
        self.holding, self.held = False, []

        def connect(near):
            self.near, far = near, near.connect_to_server()

            def to_page(text):
                message = json.loads(text)
                down(message)
                near.send(json.dumps(message))

            far.on_message(to_page)
            near.on_message(lambda text: self.held.append(text) if self.holding else far.send(text))

        page.route_web_socket("**/ws/v1/rooms/*", connect)
