"""What a finished match adds up to: scores, standings and ratings."""
