// A browser that translates a page replaces its text nodes. React keeps hold of any text node that has siblings,
// so it would then fail to remove that node, or update it unseen. The build sends all our JSX through this
// module, which gives each such text an element of its own.
import type { ElementType, Key, ReactNode } from "react";
import { Fragment, jsx as reactJsx } from "react/jsx-runtime";

export { Fragment };

/** These hold names, ids and secrets, which must read as they are. */
const VERBATIM: ElementType[] = ["code", "pre", "bdi"];

const isText = (node: ReactNode) => typeof node === "number" || (typeof node === "string" && node !== "");

/** Neighbouring texts share one element, so that they are translated as a sentence. No child changes its index. */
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
