// Forms are filled in key by key, since `fill()` hides what a control does at each keystroke.
import { button } from "./browser.ts";

export const field = (scope, label) => scope.getByLabel(label, { exact: true });
export const group = (scope, name) => scope.getByRole("group", { name, exact: true });

/** Types over the first field with each label. In a list, the keys choose an option. */
export async function typeIn(scope, texts) {
  for (const [label, text] of Object.entries(texts)) {
    const control = field(scope, label).and(scope.locator("input, select")).first();
    await control.focus();
    if (await control.evaluate(({ tagName }) => tagName === "INPUT")) await control.press("ControlOrMeta+a");
    await control.page().keyboard.type(String(text));
  }
}

/** Presses a button that opens a list, and then a line of that list. */
export async function pick(scope, opener, line) {
  await button(scope, opener).last().click();
  await button(scope.page().getByRole("dialog").last(), line).click();
}

/** Gives the new ability's part of the form. */
export async function addAbility(form, pattern) {
  await pick(form, "Add an ability", pattern);
  const folds = form.getByRole("region", { name: "Abilities" }).locator("> details");
  return folds.nth((await folds.count()) - 1);
}

export const wordsOf = (scope) => scope.locator(".rule-words").innerText();
