// Lists of tournaments on other pages, which may draw them again at any time.

import { showMoments } from "../site/times.js";

showMoments(document);
new MutationObserver(() => showMoments(document)).observe(document.body, { childList: true, subtree: true });
