// A browser that translates a page replaces its text nodes. React keeps a reference to any text node that has
// siblings, so it would then crash on removing that node, or update a detached one. The build sends all our JSX
// through this module, which wraps each such text in a <span>.
import type { ElementType, Key, ReactNode } from "react";
import { Fragment, jsx as reactJsx } from "react/jsx-runtime";

export { Fragment };

/** These elements hold names, ids and secrets, which must not be translated. */
const VERBATIM: ElementType[] = ["code", "pre", "bdi"];

const isText = (node: ReactNode) => typeof node === "number" || (typeof node === "string" && node !== "");

/** Adjacent texts share one <span>, so that they are translated as a sentence. Every child keeps its index. */
function wrapTexts(nodes: ReactNode[]): ReactNode[] {
  return nodes.map((node, at) => {
    if (Array.isArray(node)) return wrapTexts(node);
    if (!isText(node)) return node;
    if (isText(nodes[at - 1])) return null;
    const end = nodes.findIndex((other, index) => index > at && !isText(other));
    return reactJsx("span", { children: nodes.slice(at, end < 0 ? undefined : end).join("") });
  });
}

export function jsx(type: ElementType, props: { children?: ReactNode }, key?: Key) {
  if (typeof type !== "string" && type !== Fragment) return reactJsx(type, props, key);
  const given = type === Fragment && isText(props.children) ? [props.children] : props.children;
  const children = Array.isArray(given) ? wrapTexts(given) : given;
  return reactJsx(type, { ...props, children, ...(VERBATIM.includes(type) && { translate: "no" }) }, key);
}

export const jsxs = jsx;
