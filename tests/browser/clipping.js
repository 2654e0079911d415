// Lists the text that a reader cannot read whole: cut off, shortened, broken up or tiny.
(smallest) => {
  const faults = [];
  const top = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  const spills = (inner, outer, from, to, slack) => inner[from] < outer[from] - slack || inner[to] > outer[to] + slack;

  function boxesOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((box) => box.width > 0);
  }

  function faultOf(node, holder) {
    const boxes = boxesOf(node);
    if (!boxes.length) return;
    const size = parseFloat(getComputedStyle(holder).fontSize);
    const scale = Math.min(1, boxes[0].height / (1.3 * size)); // a transform may have shrunk it
    if (size * scale < smallest) return `only ${(size * scale).toFixed(1)} px`;
    const mayBreak = node.data.includes("://") || getComputedStyle(holder).hyphens === "auto";
    for (const word of mayBreak ? [] : node.data.matchAll(/\p{L}{2,12}/gu)) {
      const pieces = boxesOf(node, word.index, word.index + word[0].length);
      const isShort = !/\p{L}/u.test(node.data[word.index + word[0].length] ?? "") && !/\p{L}/u.test(node.data[word.index - 1] ?? "");
      if (isShort && pieces.length > 1 && pieces[1].top > pieces[0].top + size / 2) return `"${word[0]}" is broken`;
    }
    let [scrollsAcross, scrollsDown] = [false, false];
    for (let each = holder; each && each !== document.body; each = each.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(each);
      const outer = each.getBoundingClientRect();
      scrollsAcross ||= /auto|scroll/.test(overflowX) && each.tagName !== "DIALOG";
      scrollsDown ||= /auto|scroll/.test(overflowY);
      const holds = each.tagName === "BUTTON" && !each.matches(".icon");
      if (!scrollsAcross && (holds || overflowX !== "visible") && boxes.some((box) => spills(box, outer, "left", "right", 1))) return "cut at the side";
      if (!scrollsDown && overflowY !== "visible" && boxes.some((box) => spills(box, outer, "top", "bottom", size / 3))) return "cut above or below";
    }
    if (!scrollsAcross && boxes.some((box) => spills(box, { left: 0, right: innerWidth }, "left", "right", 1))) return "off the screen";
  }

  while (walker.nextNode()) {
    const [node, holder] = [walker.currentNode, walker.currentNode.parentElement];
    const isShown = holder.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    if (!node.data.trim() || !isShown || holder.closest(".unseen, svg.face, option, textarea")) continue;
    const fault = faultOf(node, holder);
    if (fault) faults.push(`${fault}: <${holder.localName} class="${holder.getAttribute("class") ?? ""}"> ${node.data.slice(0, 40)}`);
  }
  return faults;
}
