"""A browser that is subscribed at the stand-in push service, and what its real service worker shows.

Chromium can subscribe only at Google's service, so the page's PushManager is replaced, and each message that the
stand-in has decrypted is handed to the worker through DevTools.
"""

import json

from tests.support.waiting import wait_until

_PUSH_MANAGER = """(address => {
    const current = () => {
        const key = JSON.parse(localStorage.getItem("stand-in key"));
        return key && {
            endpoint: address.endpoint,
            options: { applicationServerKey: Uint8Array.from(key).buffer },
            toJSON: () => address,
            unsubscribe: async () => {
                localStorage.removeItem("stand-in key");
                localStorage.setItem("stand-in has ended one", "yes");
            },
        };
    };
    if (!globalThis.PushManager) return;
    PushManager.prototype.getSubscription = async () => current();
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        if (current() || localStorage.getItem("stand-in is away")) throw new DOMException("", "AbortError");
        localStorage.setItem("stand-in key", JSON.stringify([...applicationServerKey]));
        return current();
    };
    const show = ServiceWorkerRegistration.prototype.showNotification;
    ServiceWorkerRegistration.prototype.showNotification = async function (...notification) {
        await show.apply(this, notification);
        globalThis.hasShownOneItself = true;
    };
    const ask = Notification.requestPermission;
    Notification.requestPermission = () => {
        localStorage.setItem("stand-in was asked", "yes");
        return ask.call(Notification);
    };
})"""
# Chromium can lose a notification from its list if that is read while it is being shown, so showing is waited for.
_EXPECT_PUSH = """() => {
    self.handled = new Promise((resolve) => addEventListener("push", () => resolve(showing), { once: true }));
}"""
_SHOWN = """async () => (await registration.getNotifications()).map(({ title }) => title).sort()"""
# A click that a script makes may not open or raise a window, so the worker's wish is noted instead.
_CLICK = """async () => {
    const [notification] = await registration.getNotifications();
    return new Promise((resolve) => {
        clients.openWindow = async (url) => resolve(["open", url]);
        WindowClient.prototype.focus = async function () { resolve(["focus", this.url]); };
        const click = new NotificationEvent("notificationclick", { notification });
        click.waitUntil = () => {};
        dispatchEvent(click);
    });
}"""


def wait_for_worker(page):
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")


class Notified:
    def __init__(self, page, server, service):
        self.page, self.server, self.context = page, server, page.context
        self.device = service.device(server.api("push/key")["key"])
        self.context.add_init_script(f"{_PUSH_MANAGER}({json.dumps(self.device.subscription)})")
        self.context.grant_permissions(["notifications"])
        self._handed_over = 0

    @property
    def was_asked(self):
        return self.page.evaluate("localStorage.getItem('stand-in was asked')") is not None

    @property
    def _worker(self):
        return wait_until(lambda: self.context.service_workers)[-1]

    def shown(self):
        return self._worker.evaluate(_SHOWN)

    def expect(self, *titles):
        wait_until(lambda: self.shown() == sorted(titles), what=f"the notifications {titles}")

    def click(self):
        return self._worker.evaluate(_CLICK)

    def receive(self):
        """Wait for the site's next message, and pass it on."""
        self._handed_over += 1
        self.push(json.dumps(self.device.wait_for(self._handed_over)))

    def push(self, data):
        wait_for_worker(self.page)
        tools, found = self.context.new_cdp_session(self.page), []
        tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: found.extend(event["registrations"]))
        tools.send("ServiceWorker.enable")
        wait_until(lambda: self.page.evaluate("true") and found)
        target = {"origin": self.server.url, "registrationId": found[0]["registrationId"]}
        self._worker.evaluate(_EXPECT_PUSH)
        tools.send("ServiceWorker.deliverPushMessage", {**target, "data": data})
        self._worker.evaluate("() => handled")
        tools.detach()
