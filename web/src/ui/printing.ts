// Paper cannot unfold a long proof, and only newer browsers let a style sheet do it.

export function unfoldForPrinting(): void {
  addEventListener("beforeprint", () => {
    for (const folded of document.querySelectorAll(".view details:not([open])")) {
      folded.setAttribute("open", "");
      addEventListener("afterprint", () => folded.removeAttribute("open"), { once: true });
    }
  });
}
