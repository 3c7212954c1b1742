"""What runs beside the sockets in a server process. One `Runtime` owns all of it."""
