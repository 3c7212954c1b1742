"""Starting and stopping all that runs beside the sockets."""

import asyncio

from games.live import chat, delivery, metrics, reviews, sweeper, tasks
from games.live.bots import bots
from games.live.bus import bus
from games.live.hub import hub
from games.live.presence import ROLL_CALL_SECONDS, presence
from games.live.relay import relay
from games.live.writer import writer

FAREWELL_SECONDS = 1.0


def start() -> None:
    """Call from the event loop. A second call does nothing."""
    if writer.is_started:
        return
    bus.start(
        {
            "committed": delivery.deliver,
            "share": delivery.share,
            "room": delivery.hear_of_change,
            "announce": hub.announce,
            "revoke": hub.revoke,
            "chat": chat.deliver,
            "presence": presence.hear,
            "roll_call": presence.hear_roll_call,
        }
    )
    writer.start()
    metrics.SOCKETS.set_function(hub.listeners.__len__)
    metrics.ROOMS.set_function(hub.audiences.__len__)
    tasks.spawn(bus.run())
    tasks.repeat(sweeper.DEADLINE_SECONDS, sweeper.meet_deadlines)
    tasks.repeat(sweeper.RECHECK_SECONDS, sweeper.recheck)
    tasks.repeat(reviews.POLL_SECONDS, reviews.work_through_queue)
    if relay.is_enabled:
        tasks.spawn(relay.run())
        tasks.repeat(ROLL_CALL_SECONDS, presence.call_roll)


async def stop() -> None:
    """Commit and push what is waiting, then tell every socket to connect again."""
    await writer.drain()
    await asyncio.sleep(0.05)
    await hub.dismiss_all()
    for _tick in range(20):
        await asyncio.sleep(FAREWELL_SECONDS / 20)
        if not hub.listeners:
            break
    tasks.cancel_all()
    bots.workers.stop()
    reviews.workers.stop()
