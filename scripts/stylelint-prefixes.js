// A stylelint rule: the listed properties must follow their -webkit- twins, since no build step adds those.

import stylelint from "stylelint";

const ruleName = "dominoes/webkit-prefix";

const rule = (properties) => (root, result) =>
  root.walkDecls((node) => {
    if (!properties.includes(node.prop) || node.prev()?.prop === `-webkit-${node.prop}`) return;
    stylelint.utils.report({ ruleName, result, node, message: `Put -webkit-${node.prop} before ${node.prop}.` });
  });

export default stylelint.createPlugin(ruleName, Object.assign(rule, { ruleName, primaryOptionArray: true }));
