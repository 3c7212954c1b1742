"""Running the site: daphne, start-up checks, probes and operators' commands."""
