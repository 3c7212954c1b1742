"""Joins scripts and stylesheets into the few files that static/bundles.toml lists, when static files are collected."""
