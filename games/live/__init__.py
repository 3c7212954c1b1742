"""The one write path for rooms, and the delivery of its changes to sockets."""
