// Every colour is the theme's, or mixed from it, so light, dark and custom themes all fit.

export const styles = `
:host {
  display: block;
  height: 100%;
  --ink: var(--primary-text-color, #212121);
  --soft: var(--secondary-text-color, #5e5e5e);
  --paper: var(--card-background-color, #fff);
  --heat: var(--state-climate-heat-color, #ff6f22);
  --cool: var(--state-climate-cool-color, #2196f3);
  --alarm: var(--error-color, #db4437);
  --warning: var(--warning-color, #ffa600);
  --note: var(--info-color, #039be5);
  --rule: color-mix(in srgb, var(--ink) 12%, transparent);
}
ha-card { display: block; height: 100%; box-sizing: border-box; overflow: hidden auto; container-type: inline-size; }
[hidden] { display: none !important; }
p, h2, dl, dd, ol { margin: 0; padding: 0; }
b { font-weight: 500; }

.furnace-view, .health {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  padding: 16px;
  color: var(--ink);
  font-size: var(--ha-font-size-m, 14px);
  line-height: 1.4;
  overflow-wrap: anywhere;
}
.furnace-view { --tone: var(--soft); --led-1: #ff9d14; --led-2: #2fd45f; gap: 12px; }
.furnace-view[data-tone="heat"] { --tone: var(--heat); }
.furnace-view[data-tone="cool"] { --tone: var(--cool); }
.furnace-view[data-tone="alarm"] { --tone: var(--alarm); }
.furnace-view[data-tone="doubt"] { --tone: color-mix(in srgb, var(--warning) 72%, var(--ink)); }
.furnace-view[data-led="two_colour"] { --led-1: #ffd21f; }
.furnace-view[data-empty] > :not(.summary) { display: none; }
.summary, .details { display: flex; flex-direction: column; gap: 12px; }

.header { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 2px 12px; align-items: center; }
h2 { font-size: 1.15em; font-weight: 500; }
.name { all: unset; cursor: pointer; border-radius: 6px; padding: 10px 8px; margin: -10px -8px; }
.name:hover { text-decoration: underline; }
.name:focus-visible { outline: 2px solid var(--primary-color); outline-offset: -4px; }
.temperatures, .plan { grid-column: 1 / -1; color: var(--soft); font-size: .93em; }
.badge {
  padding: 2px 10px;
  border: 1px solid transparent;
  border-radius: 1em;
  background: color-mix(in srgb, var(--note) 16%, transparent);
  font-size: .86em;
  font-weight: 500;
  white-space: nowrap;
}
[data-source="observed"] > .badge { background: var(--rule); }
[data-source="inferred"] > .badge { background: none; border-color: var(--soft); }
:is([data-source="expected"], [data-source="unknown"]) > .badge { background: none; border: 1px dashed var(--soft); }

.status { display: grid; grid-template-columns: minmax(0, 1fr) auto; align-content: start; }
.title {
  font-size: 1.7em;
  font-weight: 500;
  line-height: 1.25;
  color: color-mix(in srgb, var(--tone) 82%, var(--ink));
}
[data-tone="rest"] .title { color: var(--ink); }
.why { grid-column: 1; min-height: 2.8em; margin-top: 2px; color: var(--soft); }
.summary:has(.problem) .why { min-height: 0; }
.countdown { grid-area: 1 / 2 / span 2; padding-left: 16px; text-align: right; }
.countdown b {
  display: block;
  font-size: 1.7em;
  font-weight: 400;
  line-height: 1.25;
  font-variant-numeric: tabular-nums;
}
.countdown span { display: block; margin-top: 2px; color: var(--soft); }

.problems { display: grid; gap: 8px; }
.problems:empty { position: absolute; }
.problem {
  --kind: var(--warning);
  display: grid;
  gap: 6px;
  padding: 12px 14px;
  border: 1px solid color-mix(in srgb, var(--kind) 45%, transparent);
  border-radius: 10px;
  background: color-mix(in srgb, var(--kind) 10%, transparent);
}
.problem[data-kind="lockout"] { --kind: var(--alarm); }
.problem[data-kind="note"] { --kind: var(--note); }
.what { font-size: 1.07em; font-weight: 500; }
.check b::after, .reason b::after { content: ":"; }
.about { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 8px; font-size: .86em; }
.facts { color: var(--soft); }
.blinks { display: flex; padding: 4px 6px; border-radius: 8px; background: #23282d; overflow: hidden; }
.blinks:empty { display: none; }
.blinks i { width: clamp(7px, var(--seconds) * 20px, 20px); height: 7px; border-radius: 4px; }
.blinks [data-level="0"] { width: clamp(3px, var(--seconds) * 10px, 12px); }
.blinks [data-level="1"] { background: var(--led-1); }
.blinks [data-level="2"] { background: var(--led-2); }
.blinks [data-level="3"] { background: linear-gradient(var(--led-1) 50%, var(--led-2) 50%); }

.prompt { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 12px; }
.prompt p { flex: 1 1 12em; }
.prompt button:not([hidden]) + p { color: var(--soft); font-size: .93em; }
.prompt button {
  min-height: 44px;
  padding: 0 20px;
  border: 0;
  border-radius: 22px;
  background: var(--primary-color, #009ac7);
  color: var(--text-primary-color, #fff);
  font: inherit;
  font-weight: 500;
  cursor: pointer;
}
.prompt button:disabled { opacity: .5; cursor: wait; }
.prompt button:focus-visible { outline: 2px solid var(--ink); outline-offset: 2px; }

.caption { display: flex; justify-content: space-between; margin-bottom: 6px; font-size: .86em; color: var(--soft); }
.trial { color: var(--ink); font-weight: 500; }
ol { display: grid; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr); gap: 4px; list-style: none; }
li { font-size: .86em; line-height: 1.25; color: var(--soft); }
li::before {
  content: "";
  display: block;
  box-sizing: border-box;
  height: 6px;
  margin-bottom: 6px;
  border-radius: 3px;
  background: var(--fill, var(--rule));
}
li.done { --fill: color-mix(in srgb, var(--heat) 42%, transparent); }
li[aria-current] { --fill: var(--heat); color: var(--ink); font-weight: 500; }
[data-source="expected"] li:is(.done, [aria-current])::before { background: none; border: 1.5px dashed var(--fill); }

.small-print { padding-top: 10px; border-top: 1px solid var(--rule); color: var(--soft); font-size: .86em; }

@container (max-width: 340px) { .title, .countdown b { font-size: 1.45em; } }
@container (max-width: 280px) {
  .status { display: flex; flex-direction: column; }
  .countdown { display: flex; align-items: baseline; gap: 6px; padding: 0; }
  .why { order: 1; }
  ol { font-size: .9em; overflow-wrap: normal; }
}
@container (min-width: 720px) {
  .furnace-view:not([data-empty], :has(.cutaway[hidden])) {
    grid-template: auto 1fr / minmax(0, 1fr) minmax(0, 1fr);
    column-gap: 32px;
    padding: 20px 24px;
  }
  .cutaway { grid-area: 1 / 2 / span 2; align-self: center; }
  .details { align-self: end; }
}
@media (prefers-reduced-motion: reduce) {
  *, *::before { animation: none !important; transition: none !important; }
}
`;
