// A parameter's values: their chips, and the insets that edit one, or a range.

import { element } from "../web/dom.js";
import { field, labelled, required, select, tidy, Unfinished } from "./controls.js";
import { valueReadings } from "./pasting.js";

const MOST_MEMBERS_SHOWN = 4;
const NUMBER = String.raw`\p{Sc}?(-?\d+(?:,\d{3})*(?:\.\d+)?)`;
const LIKE_A_RANGE = new RegExp(String.raw`^\D*?${NUMBER}\s*(?:(?:\.\.+|-|–|to)\s*${NUMBER}|\+)\D*$`, "u");

// What a name such as "adult 25 to 69", "£500 - £19,999" or "70+" suggests, for the user to confirm.
const endsIn = (name) => (name.match(LIKE_A_RANGE) ?? []).slice(1).map((end) => end?.replaceAll(",", ""));

export function valueWords({ name, is_invalid: isInvalid, ends, members }) {
  const some = members.slice(0, MOST_MEMBERS_SHOWN).join(", ") + (members.length > MOST_MEMBERS_SHOWN ? ", …" : "");
  const detail = [ends ? ends.join(" to ") : some, isInvalid && "invalid"].filter(Boolean).join(", ");
  return [name, detail ? element("small", {}, ` ${detail}`) : ""];
}

export const rangeWords = ([low, high, step]) => `${low} to ${high}${step === "1" ? "" : `, in steps of ${step}`}`;

const numberField = (label, value) => field(label, value, { class: "number", inputmode: "decimal" });

// `read` gives only what was changed, so that a colleague's change to the rest stays.
export function valueInset(value) {
  const name = field("Value", value.name);
  const invalid = element("input", { type: "checkbox", checked: value.is_invalid ? "" : null });
  const kinds = [
    ["itself", "just itself"],
    ["range", "a range of numbers (a class)"],
    ["list", "any of several values (a class)"],
  ];
  const was = value.ends ? "range" : value.members.length ? "list" : "itself";
  const kind = select("Stands for", kinds, was);
  const ends = value.ends ?? endsIn(value.name);
  const [low, high] = [numberField("From", ends[0]), numberField("To", ends[1])];
  const listed = value.members.join("\n");
  const members = element(
    "textarea",
    { class: "takes-lines", "aria-label": "Members", rows: 3, placeholder: "One on each line" },
    listed,
  );
  const parts = { range: labelled("From", low, "to", high), list: labelled("Members", members) };
  const hint = element(
    "p",
    { class: "muted small" },
    "A class counts as one value. Its members take turns in the tests, a range’s two ends first.",
  );

  function draw() {
    for (const [key, part] of Object.entries(parts)) part.hidden = kind.value !== key;
    hint.hidden = kind.value === "itself";
  }
  kind.addEventListener("change", () => {
    draw();
    kind.closest(".inset").scrollIntoView({ block: "nearest" });
  });
  draw();

  function standsFor() {
    if (kind.value === "range")
      return { ends: [required(low, "Give the lowest number."), required(high, "Give the highest number.")] };
    if (kind.value === "itself") return {};
    if (was === "list" && members.value === listed) return { members: value.members };
    const [found] = valueReadings(members.value);
    if (!found.length) throw new Unfinished("List the members.", members);
    return { members: found };
  }

  function read() {
    const fresh = standsFor();
    const isSame =
      JSON.stringify([fresh.ends ?? null, fresh.members ?? []]) === JSON.stringify([value.ends, value.members]);
    return {
      value: value.name,
      name: required(name, "Give the value a name."),
      is_invalid: invalid.checked === value.is_invalid ? null : invalid.checked,
      stands_for: isSame ? null : fresh,
    };
  }
  const mark = element(
    "label",
    { class: "line" },
    element("span", { class: "lead" }),
    invalid,
    "An invalid input, which must be refused",
  );
  return { fields: [labelled("Value", name), mark, labelled("Stands for", kind), parts.range, parts.list, hint], read };
}

export function rangeInset(range) {
  const [low, high, step] = ["From", "To", "Step"].map((label, at) => numberField(label, (range ?? ["", "", "1"])[at]));
  const hint = element(
    "p",
    { class: "muted small" },
    "Every one of these numbers is tested. To test only the ends of a range, add a value and make it a class.",
  );
  return {
    fields: [labelled("From", low, "to", high, "in steps of", step), hint],
    read: () => ({
      low: required(low, "Give the lowest number."),
      high: required(high, "Give the highest number."),
      step: tidy(step.value) || "1",
    }),
  };
}

// A value that becomes a class of which it is a member is not renamed: the seeds keep it.
export function isMemberOf(name, standsFor) {
  const { ends, members } = standsFor ?? {};
  return ends ? Number(ends[0]) <= Number(name) && Number(name) <= Number(ends[1]) : Boolean(members?.includes(name));
}
