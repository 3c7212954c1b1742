"""Every socket message, in and out."""
