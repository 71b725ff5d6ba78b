#pragma once

/// The report's page and style. It has no script, and its policy forbids loading anything.

#include <foregone/host/report/html.hpp>

namespace foregone::host::detail {

inline constexpr char report_style[] = R"(
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1c2330; --faint: #667085; --rule: #e4e7ec;
  --blue: 37 99 235; --orange: 234 88 12 }
@media (prefers-color-scheme: dark) { :root { --page: #11151c; --card: #1a202b; --ink: #e6e9ef; --faint: #98a2b3;
  --rule: #2c3544; --blue: 96 165 250; --orange: 251 146 60 } }
body { max-width: 930px; margin: 0 auto; padding: 36px 16px; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums }
h1, h2, h3, p { margin: 0; overflow-wrap: anywhere }
h1 { font-size: 28px }
h2 { font-size: 18px }
h3 { font-size: 15px; margin: 20px 0 4px }
.note { color: var(--faint); margin: 2px 0 14px }
.faint, .share, .tiles span, .figures th { color: var(--faint); font-weight: normal }
section, .tiles div { background: var(--card); border: 1px solid var(--rule); border-radius: 10px; break-inside: avoid }
section { margin-top: 16px; padding: 20px 24px }
.tiles, .pair { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)) }
.pair { grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)) }
.tiles div { padding: 14px 4px 14px 16px }
.tiles b { display: block; font-size: 26px; font-weight: 600 }
.tiles span { display: block; font-size: 13px }

svg { display: block; width: 100% }
text { fill: var(--faint); font-size: 12px; text-anchor: middle }
text.end { text-anchor: end }
text.title { fill: var(--ink); font-size: 13px }
path { fill: none; stroke: rgb(var(--colour, var(--blue))); stroke-width: 2; stroke-linecap: round; stroke-linejoin: round }
.validation { --colour: var(--orange) }
.last { stroke-width: 7 }
.dots { stroke-width: 4; stroke-opacity: .6 }
.grid { stroke: var(--rule); stroke-width: 1 }
.zero { stroke: var(--faint); stroke-width: 1 }
rect { fill: rgb(var(--blue) / .75); stroke: var(--card) }
.key { display: inline-block; width: 18px; margin: 0 7px 4px 0; border-top: 3px solid rgb(var(--colour, var(--blue))) }
.key.validation { margin-left: 22px }

.scroll { overflow-x: auto }
table { border-collapse: collapse }
.figures { width: 100% }
.figures th { font-size: 13px }
.figures th, .figures td { padding: 7px 10px; text-align: right; white-space: nowrap; border-bottom: 1px solid var(--rule) }
.figures tr:last-child td { border: 0 }
.figures .name { text-align: left; white-space: normal }
.total { font-weight: 600 }
.bar { display: block; width: 120px; margin-left: auto; background: var(--rule) }
.bar i { display: block; height: 3px; margin-left: auto; background: rgb(var(--blue)) }
.matrix { margin: auto; font-size: 13px }
.matrix td { min-width: 40px; height: 34px; padding: 0 5px; text-align: center; border: 2px solid var(--card) }
.matrix th { padding: 4px 10px; text-align: right }
.matrix tr:first-child th { padding: 4px; text-align: center; vertical-align: bottom }
.matrix th span { display: inline-block; max-inline-size: 14em; overflow: hidden; text-overflow: ellipsis; white-space: pre;
  vertical-align: bottom }
.upright .predicted span { writing-mode: vertical-rl; rotate: 180deg }
.none { color: var(--rule) }
.right { background: rgb(var(--blue) / calc(.08 + .37 * var(--share))) }
.wrong { background: rgb(var(--orange) / calc(.2 + .5 * var(--share))) }
)";

inline html tile(const html& figure, const html& meaning) {
    return markup("<div><b>{}</b><span>{}</span></div>\n", {figure, meaning});
}

inline html page(const html& title, const html& summary, const html& tiles, const html& sections) {
    return markup("<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
                  "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
                  "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src "
                  "'unsafe-inline'\">\n"
                  "<title>{}</title>\n<style>{}</style>\n<h1>{}</h1>\n<p class=note>{}</p>\n"
                  "<div class=tiles>\n{}</div>\n{}</html>\n",
                  {title, markup(report_style), title, summary, tiles, sections});
}

} // namespace foregone::host::detail
