"""Running the site's process: start-up, daphne, static files, the SQLite backend, tunnels and operators' commands."""
