// After every draw, notes each node or tray that is cut off, or has something in front of it.
(floor, fewestNodes) => {
    window.looks = 0;
    window.hidden = [];
    const look = () => {
        const [frame, places] = [floor.getBoundingClientRect(), floor.querySelectorAll("[data-node], .sl-tray")];
        const caption = document.querySelector(".sl-caption-text").textContent;
        if (places.length <= fewestNodes) hidden.push(`only ${places.length} at "${caption}"`);
        for (const place of places) {
            const { left, top, right, bottom } = place.getBoundingClientRect();
            const isWhole = top >= frame.top - 1 && bottom <= Math.min(frame.bottom + 1, innerHeight) && right <= innerWidth;
            const isInFront = floor.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
            if (!isWhole || !isInFront) hidden.push(`${place.dataset.node ?? "the tray"} at "${caption}"`);
        }
        looks++;
    };
    new MutationObserver(look).observe(floor, { subtree: true, childList: true, characterData: true });
}
