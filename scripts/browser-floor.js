// What the oldest supported browsers lack, as lists for ESLint's own rules. eslint-plugin-compat sees only what is
// reached from a global by name, so it passes `tiles.toSorted()` and `form.requestSubmit()`.

import { createRequire } from "node:module";

import browserslist from "browserslist";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The browsers of package.json's `browserslist`, under the names that MDN's data gives them. */
export const floor = browserslist().map((entry) => {
  const [name, version] = entry.split(" ");
  return { name: name.replace("ios_saf", "safari_ios"), version: parseFloat(version) };
});

/** Whether a feature of MDN's data is there by default, under its own name. */
export function isIn({ name, version }, feature) {
  return [feature.__compat.support[name]].flat().some((support) => {
    if (!support?.version_added || support.flags || support.prefix || support.alternative_name) return false;
    const since = parseFloat(support.version_added.replace("≤", ""));
    return since <= version && version < parseFloat(support.version_removed ?? Infinity);
  });
}

const lacking = (feature) => floor.filter((browser) => !isIn(browser, feature));
const isNewer = (feature) => lacking(feature).length > 0;
const complaint = (feature) =>
  `It is missing from ${lacking(feature)
    .map(({ name, version }) => `${name} ${version}`)
    .join(", ")}.`;

const interfaces = Object.entries({ ...api, ...javascript.builtins }).filter(([, feature]) => feature.__compat);
const membersOf = (feature) =>
  Object.entries(feature).filter(([name, member]) => member.__compat && /^[a-z][A-Za-z0-9]*(_static)?$/.test(name));

// A method's owner cannot be told from the source, so a name is refused only if nothing old enough has one like it.
const COMMON_OWNERS =
  /^(Array|String|Set|Map|Iterator|Promise|Document|Node|Element|Navigator|AbortSignal|HTML(Form|Input|Select|Button|Dialog)?Element)$/;
const oldNames = new Set(
  interfaces.flatMap(([, owner]) => membersOf(owner).flatMap(([name, member]) => (isNewer(member) ? [] : name))),
);

// The site asks whether these exist before it uses them, or supplies them where they do not.
const HANDLED = /^(Notification|Push|ServiceWorker|HTMLDialogElement|(serviceWorker|share|vibrate|userActivation)$)/;

const GLOBAL_OBJECTS = { Crypto: "crypto", Document: "document", Navigator: "navigator", Window: "window" };
const NAMESPACES = /^(Object|Math|JSON|Promise|Array|Map|Intl|RegExp|Error)$/;

function restrictionsOn(ownerName, name, member) {
  const message = complaint(member);
  if (name.endsWith("_static")) return [{ object: ownerName, property: name.replace("_static", ""), message }];
  const restrictions = [];
  if (ownerName in GLOBAL_OBJECTS) restrictions.push({ object: GLOBAL_OBJECTS[ownerName], property: name, message });
  else if (NAMESPACES.test(ownerName)) restrictions.push({ object: ownerName, property: name, message });
  const isStandard = member.__compat.status?.standard_track;
  if (COMMON_OWNERS.test(ownerName) && isStandard && !oldNames.has(name))
    restrictions.push({ property: name, message });
  return restrictions;
}

const restrictions = interfaces
  .filter(([name]) => !HANDLED.test(name))
  .flatMap(([ownerName, owner]) =>
    membersOf(owner)
      .filter(([name, member]) => isNewer(member) && !HANDLED.test(name))
      .flatMap(([name, member]) => restrictionsOn(ownerName, name, member)),
  );

export const newerMembers = [
  ...new Map(restrictions.map((entry) => [`${entry.object}.${entry.property}`, entry])).values(),
];

export const newerGlobals = interfaces
  .filter(([name, feature]) => isNewer(feature) && !HANDLED.test(name))
  .map(([name, feature]) => ({ name, message: complaint(feature) }));

// The parser refuses whatever came after ES2022. These are older than that, and missing all the same.
const lookbehind = complaint(javascript.regular_expressions.lookbehind_assertion);
export const newerSyntax = [
  { selector: "StaticBlock", message: complaint(javascript.classes.static.initialization_blocks) },
  { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: lookbehind },
  { selector: "[callee.name='RegExp'] > Literal[value=/\\(\\?<[=!]/]", message: lookbehind },
  {
    selector: "MemberExpression[object.property.name='style'][property.name=/^(translate|rotate|scale)$/]",
    message: "Chrome 99 has only `transform`.",
  },
];
