// Shows start times in the viewer's zone in lists of tournaments, which a live page may replace at any time.

import { showMoments } from "../site/times.js";

showMoments(document);
new MutationObserver(() => showMoments(document)).observe(document.body, { childList: true, subtree: true });
