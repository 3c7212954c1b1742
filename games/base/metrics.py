"""This process's Prometheus metrics."""

from prometheus_client import Counter, Gauge, Histogram

MOVES = Counter("dominoes_moves", "Moves committed.")
REFUSALS = Counter("dominoes_refusals", "Socket messages refused.", ["code"])
COMMIT_FAILURES = Counter("dominoes_commit_failures", "Transactions of the write path that failed.")
COMMIT_SECONDS = Histogram(
    "dominoes_commit_seconds", "Time to commit a batch.", buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2)
)
QUEUED_ACTIONS = Gauge("dominoes_queued_actions", "Actions waiting for the writer.")
QUEUED_REQUESTS = Gauge("dominoes_queued_requests", "HTTP requests that are waiting or being served.", ["lane"])
BUSY_ANSWERS = Counter("dominoes_busy_answers", "HTTP requests turned away because the server was busy.", ["lane"])
SOCKETS = Gauge("dominoes_sockets", "Open sockets.")
ROOMS = Gauge("dominoes_rooms_in_memory", "Rooms with a socket in this process.")
STALLED_READERS = Counter("dominoes_stalled_readers", "Sockets dropped for not reading.")
HEALED_PUSHES = Counter("dominoes_healed_pushes", "Changes found in the database before any message told of them.")
THINKING_BOTS = Gauge("dominoes_thinking_bots", "Bot moves and hints that are waiting for a worker or have one.")
CHOICES_WITHOUT_WORKER = Counter("dominoes_hasty_bot_moves", "Bot moves and hints worked out without a worker.")
OUTBOX_FAILURES = Counter("dominoes_outbox_failures", "Attempts at an outbox entry that failed.", ["kind"])
STUCK_ROOMS = Gauge("dominoes_stuck_rooms", "Rooms whose deadline could not be met, in all processes.")
