"""Finds text that is cut off, spills out of its box, lies on other text, or breaks inside an ordinary word."""

_FAULTS = """(root) => {
    const SLACK = 1.5;
    const BOXES = ".seat, .train, .station, .button, .card, .fitted, #boneyard, #side section, dialog";
    const LAYERS = "#sheet-body, #chat-lines, #move-list, #side, #notes, #recap, #toasts, dialog";
    const CONTROLS = "#hand button, #status button, #boneyard, #bar button, .train, #sheet-actions .button";
    const faults = [], lines = [];
    const scope = document.querySelector(root);
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    const isOut = (a, b, low, high) => a[low] < b[low] - SLACK || a[high] > b[high] + SLACK;

    function isMeantToBeSeen(node) {
        if (!node.checkVisibility({opacityProperty: true, visibilityProperty: true})) return false;
        for (let up = node; up; up = up.parentElement) if (getComputedStyle(up).clipPath !== "none") return false;
        return true;
    }

    // What scrolls can be reached, so only its width is held against the boxes round it.
    function cutBy(line, node) {
        let scrolls = false, scrollsSideways = false;
        for (let up = node; up; up = up.parentElement) {
            const {overflowX, overflowY, position} = getComputedStyle(up);
            const box = up.getBoundingClientRect();
            scrolls ||= overflowY === "auto" && !up.matches("#play, .train-table");
            scrollsSideways ||= up.matches("#pad-table");
            // The pile's caption floats beside it.
            const floats = up.id === "boneyard" && getComputedStyle(node).position === "absolute";
            const holds = up.matches(BOXES) && !floats;
            if (!scrollsSideways && (holds || overflowX !== "visible") && isOut(line, box, "left", "right")) return up;
            if (!scrolls && (holds || overflowY !== "visible") && isOut(line, box, "top", "bottom")) return up;
            if (position === "fixed") break;
        }
        const screen = {left: 0, top: 0, right: innerWidth, bottom: innerHeight};
        const isOff = (!scrollsSideways && isOut(line, screen, "left", "right")) ||
            (!scrolls && isOut(line, screen, "top", "bottom"));
        return isOff ? document.body : null;
    }

    while (walker.nextNode()) {
        const text = walker.currentNode, words = text.data.trim(), node = text.parentElement;
        if (!words || !isMeantToBeSeen(node)) continue;
        const range = document.createRange();
        for (const {0: word, index} of text.data.matchAll(/(?<!\\p{L})\\p{L}{2,12}(?!\\p{L})/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            if (range.getClientRects().length > 1) faults.push(`"${word}" is broken`);
        }
        range.selectNode(text);
        // A line's box is taller than its letters.
        const letters = 0.75 * parseFloat(getComputedStyle(node).fontSize);
        for (const {left, right, top, bottom} of range.getClientRects()) {
            const middle = (top + bottom) / 2;
            const layer = node.closest(LAYERS);
            const line = {left, right, top: middle - letters / 2, bottom: middle + letters / 2, words, text, layer};
            const by = cutBy(line, node);
            if (by) faults.push(`"${words}" leaves ${by.id ? `#${by.id}` : by.className || by.tagName}`);
            const under = lines.find((other) => other.text !== text && other.layer === line.layer &&
                Math.min(other.right, right) - Math.max(other.left, left) > SLACK &&
                Math.min(other.bottom, line.bottom) - Math.max(other.top, line.top) > SLACK);
            if (under) faults.push(`"${words}" lies on "${under.words}"`);
            lines.push(line);
        }
    }
    for (const node of scope.querySelectorAll(CONTROLS)) {
        const box = node.getBoundingClientRect();
        if (box.width && cutBy(box, node.parentElement)) faults.push(`${node.outerHTML.slice(0, 60)} is cut off`);
    }
    return [...new Set(faults)];
}"""


def overflows(page, root="#room"):
    return page.evaluate(_FAULTS, root)
