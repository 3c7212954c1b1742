"""`dominoes serve --share`: a tunnel program, kept running for as long as the server is."""
