"""Finds what is hard to read on a page.

`overflows` finds text that is cut off, spills out of its box, lies on other text, or breaks inside an ordinary word.
`small_print` finds text under 12 px, `covered` finds what lies under something else, and `faults_in` finds all three.
"""

_SEEN = """
    function remembering(work) {
        const answers = new Map();
        return (key) => answers.has(key) ? answers.get(key) : answers.set(key, work(key)).get(key);
    }
    const isClipped = remembering((node) =>
        Boolean(node) && (getComputedStyle(node).clipPath !== "none" || isClipped(node.parentElement)));
    const isMeantToBeSeen = remembering((node) =>
        node.checkVisibility({opacityProperty: true, visibilityProperty: true}) && !isClipped(node));
    const ownTexts = (node) => [...node.childNodes].filter((child) => child instanceof Text && child.data.trim());
"""

_OVERFLOWS = """(scope) => {
    const SLACK = 1.5;
    const BOXES = ".seat, .train, .station, .button, .card, .fitted, #boneyard, #side section, dialog";
    const LAYERS = "#sheet-body, #chat-lines, #move-list, #side, #notes, #banners, dialog";
    const CONTROLS = "#hand button, #status button, #boneyard, #bar button, .train, #sheet-actions .button";
    const faults = [], lines = [];
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    const isOut = (a, b, low, high) => a[low] < b[low] - SLACK || a[high] > b[high] + SLACK;

    // What scrolls can be reached, so only its width is held against the boxes round it.
    function cutBy(line, node) {
        let scrolls = false, scrollsSideways = false;
        for (let up = node; up; up = up.parentElement) {
            const {overflowX, overflowY, position} = getComputedStyle(up);
            const box = up.getBoundingClientRect();
            scrolls ||= overflowY === "auto" && !up.matches("#play, .train-table");
            scrollsSideways ||= up.matches("#pad-table");
            const holds = up.matches(BOXES);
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
            if (new Set([...range.getClientRects()].map(({top}) => top)).size > 1) faults.push(`"${word}" is broken`);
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

_SMALL_PRINT = """(scope) => {
    const LEAST = 11.95;
    const faults = [];

    function scaleOf(node) {
        if (node instanceof SVGGraphicsElement) return Math.hypot(node.getScreenCTM().a, node.getScreenCTM().b);
        const {a, b} = new DOMMatrix(getComputedStyle(node).transform);
        return Math.hypot(a, b) * (node.parentElement ? scaleOf(node.parentElement) : 1);
    }

    for (const node of scope.querySelectorAll("*")) {
        if (!isMeantToBeSeen(node)) continue;
        for (const part of [null, "::before", "::after"]) {
            const {content, display, fontSize} = getComputedStyle(node, part);
            const words = part ? content.match(/^"(.+?)"/)?.[1] : ownTexts(node)[0]?.data.trim();
            if (!words || display === "none") continue;
            const size = parseFloat(fontSize) * scaleOf(node);
            if (size < LEAST) faults.push(`"${words}" is ${size.toFixed(1)} px`);
        }
    }
    return [...new Set(faults)];
}"""

_COVERED = """(scope) => {
    const SLACK = 2;
    const PRECIOUS = ".tile, .face, .end-number, .train-end, .pile, .marks, .button, .tool, .tree-zoom button";
    const LAYERS = "#sheet, #side, dialog, #callouts";
    const MEANT = [
        [".presence, .face", ".face"],
        [".pile *", ".pile"],
        [".place, .train-opener", "*"],
        // These buttons float over the felt, where the tiles can be moved from under them.
        [".tree-zoom", ".loose .tile, .bare-toe b"],
        // A banner has to lie somewhere: on the bar short of its menu, on tiles, or on the others' seats.
        ["#banners *", "#bar :not([data-open=menu]), [data-table] .tile"],
        ["#banners *", ":is(.station, .nameplate, .seat:not([data-mine])) *"],
    ];
    const name = (node) => node.dataset.tile ?? (node.id ? `#${node.id}` : node.classList[0] ?? node.localName);
    const isPainted = ({backgroundColor, backgroundImage}) =>
        backgroundImage !== "none" || Number(backgroundColor.match(/[\\d.]+/g)[3] ?? 1) > 0.5;

    const covers = [], precious = [], range = document.createRange();
    for (const node of scope.querySelectorAll("*")) {
        if (!isMeantToBeSeen(node)) continue;
        const box = node.getBoundingClientRect().toJSON();
        const thing = {node, name: name(node), box, layer: node.closest(LAYERS)};
        const style = getComputedStyle(node);
        if (isPainted(style) || node.matches(".marker")) covers.push(thing);
        if (node.matches(PRECIOUS)) precious.push(thing);
        else for (const text of ownTexts(node)) {
            range.selectNode(text);
            for (const {x, y, width, height} of range.getClientRects()) {
                // A line's box is taller than its letters.
                const spare = style.writingMode === "horizontal-tb" ? height - 0.75 * parseFloat(style.fontSize) : 0;
                const box = new DOMRect(x, y + Math.max(0, spare) / 2, width, height - Math.max(0, spare)).toJSON();
                precious.push({...thing, name: `"${text.data.trim()}"`, box, isText: true});
            }
        }
    }

    const pairs = [];
    for (const over of covers) for (const under of precious) {
        const left = Math.max(over.box.left, under.box.left), right = Math.min(over.box.right, under.box.right);
        if (right - left <= SLACK) continue;
        const top = Math.max(over.box.top, under.box.top), bottom = Math.min(over.box.bottom, under.box.bottom);
        if (bottom - top > SLACK && mustKeepOff(over, under)) pairs.push({over, under, left, top, right, bottom});
    }
    function mustKeepOff(over, under) {
        if (over.layer !== under.layer) return false;
        if (over.node.contains(under.node) || (under.node.contains(over.node) && !under.isText)) return false;
        if (over.node.matches(".tile") && under.node.matches(".tile")) return false;
        return !MEANT.some(([upper, lower]) => over.node.matches(upper) && under.node.matches(lower));
    }

    // The browser's own hit test knows of round corners, slanted tiles, clipping and what is on top.
    const stackAt = remembering((point) => document.elementsFromPoint(...point.split(" ").map(Number)));
    function liesOn({over, under, left, top, right, bottom}) {
        function isOnTopAt(x, y) {
            const stack = stackAt(`${x} ${y}`);
            return stack.includes(over.node) && stack.indexOf(over.node) < stack.indexOf(under.node);
        }
        // One look settles it for a background, such as the felt. A control's own text may be higher than its box.
        const middle = stackAt(`${(left + right) / 2} ${(top + bottom) / 2}`);
        const isBehind = middle.includes(under.node) && middle.indexOf(over.node) > middle.indexOf(under.node);
        if (isBehind && (under.isText || !ownTexts(under.node).length)) return false;
        const steps = (from, to) => [0.1, 0.5, 0.9].map((share) => from + share * (to - from - SLACK));
        return steps(left, right).some((x) => steps(top, bottom).some((y) =>
            isOnTopAt(x, y) && isOnTopAt(x + SLACK, y + SLACK) && isOnTopAt(x + SLACK, y) && isOnTopAt(x, y + SLACK)));
    }

    // Only these are made hittable, since a rule for all would have the whole page styled again, twice.
    const unhittable = [...new Set(pairs.flatMap(({over, under}) => [over.node, under.node]))]
        .filter((node) => getComputedStyle(node).pointerEvents === "none");
    for (const {style} of unhittable) style.setProperty("pointer-events", "auto", "important");
    const faults = pairs.filter(liesOn).map(({over, under}) => `${over.name} covers ${under.name}`);
    for (const {style} of unhittable) style.removeProperty("pointer-events");
    return [...new Set(faults)];
}"""


def _find(page, root, *finders):
    script = f"[{', '.join(finders)}].flatMap((finder) => finder(document.querySelector(root)))"
    return page.evaluate(f"(root) => {{ {_SEEN} return {script}; }}", root)


def overflows(page, root="#room"):
    return _find(page, root, _OVERFLOWS)


def small_print(page, root="#room"):
    return _find(page, root, _SMALL_PRINT)


def covered(page, root="#room"):
    return _find(page, root, _COVERED)


def faults_in(page, root="#room"):
    return _find(page, root, _OVERFLOWS, _SMALL_PRINT, _COVERED)
