"""A room as a value, and what may be done to it. Nothing here touches the database or a socket."""
