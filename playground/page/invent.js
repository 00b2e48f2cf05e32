// "Invent another", which picks a new puzzle from the choices of a pool.

import { button, byId, notice, part } from "#dom";
import { Job } from "#jobs";
import { nameOf, workspace } from "#page";
import { formOf } from "#parameters";

const [size, keep] = [byId("invent-size", HTMLInputElement), byId("invent-keep", HTMLInputElement)];

const invent = new Job("invent", ({ text, miss, keep: lines }) => {
  const { source } = workspace.pool;
  const open = () => workspace.openNew("invented", text, source);
  const keepThem = () => {
    keep.value = [keep.value.trim(), ...lines].filter(Boolean).join(", ");
    showInvent();
    part("invent-button").click();
  };
  const offer = lines.length ? [" ", button(`Keep line ${lines.join(", ")} and try again`, keepThem, "link")] : [];
  part("miss").replaceChildren(...(miss ? [notice(miss, text), button("Open the nearest miss", open, "link"), ...offer] : []));
  if (!miss) open();
}, () => ({ seed: Math.floor(Math.random() * 1e6) }));

export function showInvent() {
  const { pool, open } = workspace;
  part("invent-note").textContent = `Picks a new puzzle from the choices of ${pool.id === open.id ? "this one" : `“${nameOf(pool)}”`}.`;
  invent.want({ puzzle: formOf(pool.text, pool.source.set), size: size.value, keep: keep.value, seed: 0 });
}

size.oninput = keep.oninput = showInvent;
