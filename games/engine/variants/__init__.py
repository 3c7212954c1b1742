"""The rules of each game, as subclasses of `Rules`. `games.engine.catalog` lists them with their presets."""
