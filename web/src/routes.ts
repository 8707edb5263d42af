// Addresses. Everything is in the query or the fragment, so any static server will do.

import type { Draft } from "./store/draft";
import { type Child, h } from "./ui/dom";
import { lang, t } from "./words";

/** A page's query, less the language. */
export type Route = Record<string, string>;

/** Tells that the page must be drawn again for a new address. */
export const navigation: EventTarget = new EventTarget();

export function routeOf({ id, isLesson }: Draft): Route {
  return isLesson ? { open: id } : { notebook: id };
}

function query(route: Route, tag: string): string {
  const pairs = new URLSearchParams({ lang: tag, ...route });
  return `?${pairs}`.replaceAll("%2F", "/").replaceAll("%2C", ",");
}

export function fullLink(route: Route): string {
  return `${location.origin}${location.pathname}${query(route, lang())}`;
}

export function currentRoute(): Route {
  const { lang: _, ...route } = Object.fromEntries(new URLSearchParams(location.search));
  return route;
}

export function go(route: Route, fragment: string = ""): void {
  history.pushState(null, "", query(route, lang()) + fragment);
  navigation.dispatchEvent(new Event("change"));
}

/** Changes the address of the page that is showing. */
export function rename(route: Route, fragment: string = ""): void {
  history.replaceState(null, "", query(route, lang()) + fragment);
}

export function link(route: Route, className: string, ...children: Child[]): HTMLAnchorElement {
  const href = t(query(route, "en"), query(route, "ja"));
  const element = h("a", { href, class: className || undefined }, ...children);
  element.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(route);
  });
  return element;
}
