// Keeps the whole page above an iPhone's keyboard. Android resizes the page, as the viewport tag
// asks, but Safari only slides it up, which would take the clock and the result off the screen.

export function startViewport() {
  visualViewport?.addEventListener("resize", () => {
    fit();
    if (document.activeElement?.matches("#entrance input")) {
      document.activeElement.scrollIntoView({ block: "nearest" });
    }
  });
  visualViewport?.addEventListener("scroll", fit);
}

function fit() {
  if (!visualViewport) return;
  // Someone who has pinched to zoom wants to see a part of the page, not all of it made smaller.
  const isZoomed = visualViewport.scale > 1.01;
  document.body.style.height = isZoomed ? "" : `${visualViewport.height}px`;
  document.body.style.top = isZoomed ? "" : `${visualViewport.offsetTop}px`;
}
