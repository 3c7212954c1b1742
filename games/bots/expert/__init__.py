"""The expert, whose tactics also give `medium` its moves and the review its reasons."""
