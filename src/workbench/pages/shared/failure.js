// The one place where a failure is shown: in the topmost dialog, or else at the foot of the window.
// It takes neither the focus nor the keys, since it may come while the user types.

import { clearFailure } from "./action.js";
import { button, fill, h } from "./dom.js";

const banner = h("div", { class: "failure" });

/** Without a failure, it takes the last away. @param {import("./action.js").Failure} [failure] */
export function showFailure(failure) {
  banner.remove();
  if (!failure) return;
  const { title, message, remedies } = failure;
  const dismiss = { class: "link", "aria-label": "Dismiss", title: "Dismiss" };
  fill(banner, [
    h("p", { role: "alert" }, title && h("strong", {}, `${title}. `), message),
    ...Object.entries(remedies).map(([label, remedy]) => button(label, remedy)),
    button("×", clearFailure, dismiss),
  ]);
  const actions = [...document.querySelectorAll("dialog .actions")].at(-1);
  if (actions) actions.before(banner);
  else document.body.append(banner);
  // A dialog scrolls in a low window.
  banner.scrollIntoView({ block: "nearest" });
}
