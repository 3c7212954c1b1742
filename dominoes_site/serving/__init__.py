"""How a request for a page, or a call of the API, is served so that it never holds up a move."""
