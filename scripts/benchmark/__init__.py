"""Measures the real server over loopback sockets; see docs/performance.md."""
