// Building elements. Text only ever becomes text nodes.

export const $ = (selector, root = document) => root.querySelector(selector);

const present = (children) => children.flat(2).filter((child) => child || child === 0);

/** `make("p.note", {dir: "auto"}, "text")`. Children that are false or null are left out. */
export function make(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

export const button = (name, text, onclick, ariaLabel = null) =>
  make(name, { type: "button", onclick, ariaLabel }, text);

/** Someone's text within ours, which keeps its own direction. */
export const isolated = (text) => make("bdi", {}, text);

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const day = (moment) =>
  new Date(moment.length > 10 ? moment : `${moment}T12:00`).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** Calls `take` with the files that are dropped on an element. */
export function onDrop(element, take) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  element.ondragover = (event) => element.classList.toggle("over", hasFiles(event));
  element.ondragleave = () => element.classList.remove("over");
  element.ondrop = (event) => {
    element.classList.remove("over");
    if (hasFiles(event)) take([...event.dataTransfer.files]);
  };
}

/** Calls `take` with the files that are chosen, also if they are the same as last time. */
export function onChoose(input, take) {
  input.onchange = () => {
    if (input.files.length) take([...input.files]);
    input.value = "";
  };
}
