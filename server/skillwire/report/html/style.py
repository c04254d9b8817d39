"""The page's style sheet. The content security policy admits this text and no other."""

STYLE = """
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --sunk: #f1f3f6; --rule: #dde1e7; --ink: #1b2028; --quiet: #5d6775; --link: #1c5cb8;
  --good: #14683a; --good-fill: #dcf3e4; --bad: #b3261e; --bad-fill: #fde5e2; --mixed: #7a5200; --mixed-fill: #fdf0cd;
  --s0: #dfe3e9; --s1: #bcd4f3; --s2: #86b1ea; --s3: #3272cb; --s4: #17468f; --on-high: #fff; --wire: #9aa4b2;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111418; --card: #1a1e24; --sunk: #22272f; --rule: #323945; --ink: #e6e9ee; --quiet: #9aa5b4;
    --link: #8ab8f7; --good: #7fdca4; --good-fill: #173a27; --bad: #ff9c92; --bad-fill: #48201d; --mixed: #f0cc74;
    --mixed-fill: #403310; --s0: #363d48; --s1: #284672; --s2: #3163a8; --s3: #6ba3f0; --s4: #b5d3fb;
    --on-high: #0d1726; --wire: #697484;
  }
}
* { box-sizing: border-box; }
body {
  margin: 0 auto; padding: 32px 24px 64px; max-width: 1200px; background: var(--page); color: var(--ink);
  font: 14px/1.5 system-ui, -apple-system, "Segoe UI", sans-serif; font-variant-numeric: tabular-nums;
}
code, pre, .graph text { font-family: ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; font-size: 12px; }
h1 { margin: 0; font-size: 28px; line-height: 1.2; }
h2 { margin: 0; font-size: 17px; }
h3 { margin: 0 0 10px; font-size: 15px; }
h1, h2, p, li, dd, .place { overflow-wrap: anywhere; }
h3 .quiet { font-size: 13px; margin-left: 4px; }
p { margin: 6px 0; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
pre { margin: 4px 0 6px; padding: 6px 8px; border-radius: 4px; background: var(--sunk); white-space: pre-wrap; }
code { display: inline-block; }
summary { cursor: pointer; }
.brand { color: var(--link); font-weight: 600; }
.quiet { color: var(--quiet); font-weight: 400; }
.scroll { overflow-x: auto; }
.badge { padding: 2px 7px; border-radius: 4px; font-size: 11px; font-weight: 700; white-space: nowrap; }
.badge.good { color: var(--good); background: var(--good-fill); }
.badge.bad { color: var(--bad); background: var(--bad-fill); }
.badge.mixed { color: var(--mixed); background: var(--mixed-fill); }
.badge.none { color: var(--quiet); background: var(--sunk); font-weight: 500; }
.note {
  margin: 8px 0; padding: 4px 10px; border-left: 3px solid var(--mixed); background: var(--sunk); font-size: 13px;
}
.note.broken { border-color: var(--bad); }
.s0 { --shade: var(--s0); } .s1 { --shade: var(--s1); } .s2 { --shade: var(--s2); }
.s3 { --shade: var(--s3); color: var(--on-high); } .s4 { --shade: var(--s4); color: var(--on-high); }
rect { fill: var(--shade); }
.key { display: flex; flex-wrap: wrap; gap: 4px 14px; color: var(--quiet); font-size: 12px; }
.key i {
  display: inline-block; width: 10px; height: 10px; margin-right: 5px; border-radius: 2px; background: var(--shade);
}
.key .line { width: 22px; height: 0; border-top: 2px solid var(--stroke); vertical-align: middle; }
.key .line.broken { border-top-style: dashed; }

table { width: 100%; border-collapse: collapse; }
th, td { padding: 6px 10px; border-bottom: 1px solid var(--rule); text-align: left; }
thead th { color: var(--quiet); font-size: 12px; font-weight: 600; vertical-align: bottom; }
.card, .plugin { border: 1px solid var(--rule); border-radius: 8px; background: var(--card); }
.card { margin: 20px 0 24px; padding: 14px 20px; }
.overview td, .overview thead th { white-space: nowrap; }
.overview th, .overview td { padding-inline: 8px; }
.tallies { display: flex; flex-wrap: wrap; gap: 4px 32px; margin: 2px 8px 12px; }
.overview tbody tr:hover { background: var(--sunk); }
.overview .axis { color: var(--ink); font-size: 14px; border-bottom: 0; }
.overview .first { padding-left: 16px; border-left: 1px solid var(--rule); }
.references { border-top: 3px double var(--rule); }
.figure { display: inline-block; min-width: 30px; }

.plugin { margin: 10px 0; }
.plugin > summary { display: flex; flex-wrap: wrap; align-items: baseline; gap: 4px 12px; padding: 10px 20px; }
.plugin > summary::before, .file .name::before, .chain .name::before, summary.rung b::before {
  content: "\\25B8"; display: inline-block; width: 14px; color: var(--quiet);
}
.plugin[open] > summary::before, [open] > summary > .name::before, [open] > summary.rung b::before {
  content: "\\25BE";
}
.verdicts { display: flex; gap: 16px; margin-left: auto; color: var(--quiet); font-size: 12px; }
.body { padding: 16px 20px 20px; border-top: 1px solid var(--rule); scroll-margin-top: 60px; }
.body > section { margin-top: 26px; }
.axes { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 26px 32px; }
@media (max-width: 900px) { .axes { grid-template-columns: minmax(0, 1fr); } }

.cells { display: grid; grid-template-columns: minmax(0, 1fr) repeat(5, minmax(34px, 58px)); gap: 2px; padding: 1px 0; }
.cells.head { color: var(--quiet); font-size: 12px; font-weight: 600; }
.cells.head span + span, .cell { text-align: center; }
summary.cells:hover, summary.rung:hover, .chain > summary:hover { background: var(--sunk); }
.file .name { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.name .quiet { font-size: 12px; }
.cell { overflow: hidden; border-radius: 3px; font-size: 12px; line-height: 23px; }
.cell.on { background: var(--s3); color: var(--on-high); }
.cell.weak { background: var(--s1); }
.cell.off { background: var(--sunk); color: var(--quiet); }
.cell.score { margin-left: 10px; background: var(--shade); font-weight: 700; }
.more > summary { padding: 6px 0; color: var(--quiet); }
.evidence { margin: 4px 0 10px 4px; padding: 2px 0 2px 14px; border-left: 2px solid var(--rule); font-size: 13px; }
ul.evidence { list-style: none; }
ul.evidence li { margin: 4px 0; }
ul.evidence .place { font-size: 12px; }
dl { display: grid; grid-template-columns: 64px minmax(0, 1fr); gap: 2px 8px; margin: 6px 0 0; }
dt { font-weight: 600; }
dd { margin: 0; }
.chain > summary { display: flex; justify-content: space-between; gap: 10px; padding: 4px 0; }
.chain .name { overflow-wrap: anywhere; }
.tally { flex: none; }
.ladder { margin-bottom: 10px; }
.rung { display: grid; grid-template-columns: 96px 36px 170px minmax(0, 1fr); align-items: center; padding: 3px 0; }
div.rung b { padding-left: 14px; color: var(--quiet); }

.graph { display: block; width: 100%; min-width: 760px; max-width: 1050px; }
.names { --stroke: var(--wire); } .writes { --stroke: var(--ink); } .reads { --stroke: var(--s3); }
.broken { --stroke: var(--bad); }
.wire { fill: none; stroke: var(--stroke); stroke-width: 1.1; opacity: .7; }
.wire.broken { stroke-width: 2; stroke-dasharray: 5 3; opacity: 1; }
.wire:hover, .artifact:hover .wire { stroke-width: 2.5; opacity: 1; }
.graph:has(.artifact:hover) .artifact:not(:hover) .wire { opacity: .08; }
.tip { fill: var(--stroke); }
.cross { stroke: var(--bad); stroke-width: 2.5; stroke-linecap: round; }
.graph rect { fill: var(--sunk); stroke: var(--rule); }
.graph .artifact rect { fill: var(--card); stroke: var(--wire); }
.graph .orphan rect { fill: var(--bad-fill); stroke: var(--bad); }
.graph text { fill: var(--ink); }
.graph .aside, .graph .alarm { fill: var(--quiet); font-family: inherit; font-size: 11px; }
.graph .alarm { fill: var(--bad); font-weight: 700; }
"""
