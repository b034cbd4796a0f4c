// The pictures on tiles, drawn as strokes so that no Chinese or mahjong font is needed.
// A tile is 60 wide and 80 high, of which the lowest 5 are its edge.

import { svg } from "./dom.js";

const [INK, RED, GREEN, BLUE] = ["#18202c", "#c42127", "#0f7038", "#17479e"];
const IVORY = "#fdfaf0";

// Each character is drawn in a square of 40.
const NUMERALS = [
  "M4 21Q20 18 36 20",
  "M11 11H29M4 29H36",
  "M9 7H31M12 19H28M4 32H36",
  "M5 9V33M5 10H35V33M5 31H35M16 10Q16 20 10 24M24 10V20Q24 23 30 23",
  "M8 7H32M18 7L14 33M9 19H28V33M3 33H37",
  "M19 3L22 9M4 15H36M15 22Q12 30 6 35M25 22Q30 27 34 35",
  "M4 20L36 14M17 4V30Q17 34 22 34H34V28",
  "M15 9Q14 25 4 34M23 6Q25 24 37 33",
  "M17 3Q18 26 5 36M5 13H27V31Q27 35 31 35H37V29",
];
const TEN_THOUSAND = "M4 7H36M18 7Q18 26 5 36M17 18H31Q31 32 27 36L21 34";
const WINDS = [
  "M6 7H34M9 13V26M9 13H31V26M9 19H31M9 25H31M20 1V39M19 26Q13 33 4 36M21 26Q27 33 36 36",
  "M6 7H34M20 1V14M6 14V39M6 14H34V37L30 39M15 18L17 22M25 18L23 22M12 24H28M11 31H29M20 24V38",
  "M4 6H36M7 16V37M7 16H33V37M7 35H33M16 6Q17 22 11 27M24 6V24Q24 26 30 26",
  "M15 3V38M5 15H15M4 31L15 26M24 3V32Q24 36 28 36H36V29M35 11L24 19",
];
const DRAGONS = [
  [RED, 5, "M6 12L8 27M6 12H34L32 27M8 25H32M20 0V42"],
  [GREEN, 3, "M7 4H17Q13 13 3 18M7 8L11 12M21 2Q27 12 38 16M28 3L24 7M33 7L28 11M8 19H16V25H9L8 30H16Q16 38 12 39"
    + "M23 18Q23 24 19 26M23 18H30V24H35M21 29H32Q29 36 19 39M22 31Q28 37 37 39"],
  [BLUE, 2.8, "M5 -1H35V41H5ZM11 5H29V35H11Z"],
];

function grid(xs, ys) {
  return ys.flatMap((y) => xs.map((x) => [x, y]));
}

// For each rank: the size of a pip, the pips' centres, and their colours by initial.
const DOTS = [
  null,
  [12, [[30, 24], [30, 56]], "gb"],
  [10, [[16, 19], [30, 40], [44, 61]], "brg"],
  [10, grid([18, 42], [24, 56]), "bggb"],
  [9, [...grid([16, 44], [20, 60]), [30, 40]], "bggbr"],
  [8.5, grid([19, 41], [17, 44, 63]), "ggrrrr"],
  [7, [[14, 14], [30, 21], [46, 28], ...grid([20, 40], [49, 66])], "gggrrrr"],
  [7.5, grid([20, 40], [14, 31, 49, 66]), "bbbbbbbb"],
  [7.2, grid([14, 30, 46], [19, 40, 61]), "bbbrrrggg"],
];
// A third number tilts a stick.
const STICKS = [
  null,
  [27, grid([30], [24, 56]), "gb"],
  [27, [[30, 24], ...grid([18, 42], [56])], "gbb"],
  [27, grid([19, 41], [24, 56]), "gbbg"],
  [27, [...grid([14, 46], [24, 56]), [30, 40]], "gbbgr"],
  [27, grid([15, 30, 45], [24, 56]), "gggbbb"],
  [18, [[30, 17], ...grid([15, 30, 45], [40, 63])], "rgbggbg"],
  [26, [...grid([11, 49], [24, 56]), [23, 26, 30], [37, 26, -30], [23, 54, -30], [37, 54, 30]], "ggbbggbb"],
  [18, grid([15, 30, 45], [17, 40, 63]), "grbgrbgrb"],
];
const PIP_COLOURS = { r: RED, g: GREEN, b: BLUE };

function strokes(d, colour, width, transform) {
  const pen = { fill: "none", stroke: colour, "stroke-linecap": "round", "stroke-linejoin": "round" };
  return svg("path", { d, transform, "stroke-width": width, ...pen });
}

function lettering(text, x, y, size, colour) {
  return svg("text", { x, y, "font-size": size, "font-weight": 700, "text-anchor": "middle", fill: colour }, text);
}

// For those who do not read Chinese.
function corner(text, colour) {
  return lettering(text, text === "W" ? 13 : 11, 20, 18, colour);
}

function pips([size, centres, colours], draw, only) {
  return centres.map(([x, y, tilt = 0], index) =>
    svg("g", { transform: `translate(${x} ${y}) rotate(${tilt})` }, draw(size, only ?? PIP_COLOURS[colours[index]])));
}

function dot(radius, colour) {
  return [
    svg("circle", { r: radius, fill: colour }),
    svg("circle", { r: radius * 0.52, fill: "none", stroke: IVORY, "stroke-width": radius * 0.2 }),
  ];
}

function wheel() {
  return svg("g", { transform: "translate(30 40)" },
    svg("circle", { r: 23, fill: GREEN }),
    svg("circle", { r: 18.5, fill: "none", stroke: IVORY, "stroke-width": 3.2, "stroke-linecap": "round", "stroke-dasharray": "0 7.265" }),
    svg("circle", { r: 14, fill: IVORY }),
    dot(11.5, RED));
}

function stick(length, colour) {
  const end = length / 2 - 1.5;
  return [
    strokes(`M0 ${-end}V${end}`, colour, 6),
    strokes(`M-3 ${-end}h6M-3 0h6M-3 ${end}h6`, colour, 3.6),
    strokes(`M0 ${2 - end}V-2.5M0 2.5V${end - 2}`, IVORY, 0.9),
  ];
}

function bird() {
  return [
    strokes("M33 47Q43 55 49 69M31 49Q36 60 37 72M34 44Q47 47 53 57", BLUE, 3.4),
    strokes("M24 50L20 64M14 66L25 63", RED, 2.2),
    svg("path", { d: "M16 22Q17 12 26 15Q31 18 29 26Q42 31 39 48Q22 56 16 40Q13 32 18 27Z", fill: GREEN }),
    svg("path", { d: "M17 19L7 23L17 25ZM22 14L24 6L29 15Z", fill: RED }),
    svg("circle", { cx: 22, cy: 20, r: 2, fill: "#fff" }),
    strokes("M23 33Q24 44 34 44", "#fff", 1.6),
  ];
}

function blossom(rank, petals, colour) {
  const petal = (n) => svg("ellipse", {
    cy: -10, rx: 27 / petals, ry: 8, fill: colour, transform: `translate(33 32) rotate(${(360 * n) / petals})`,
  });
  return [
    strokes("M33 34Q29 52 32 71M31 62Q22 60 16 52M31 66Q41 63 47 55", GREEN, 3.2),
    ...Array.from({ length: petals }, (_, n) => petal(n)),
    svg("circle", { cx: 33, cy: 32, r: 4.5, fill: "#f0b62e" }),
    corner(String(rank), colour),
  ];
}

// For each suit: its highest rank, and how to draw a rank, all in one colour if one is given.
const SUITS = new Map(Object.entries({
  characters: [9, (rank, only) => [
    strokes(NUMERALS[rank - 1], only ?? INK, 5.2, "translate(20 7) scale(.8)"),
    strokes(TEN_THOUSAND, RED, 5, "translate(13 41) scale(.85)"),
    corner(String(rank), only ?? BLUE),
  ]],
  bamboo: [9, (rank, only) => (rank === 1 ? bird() : pips(STICKS[rank - 1], stick, only))],
  dots: [9, (rank, only) => (rank === 1 ? wheel() : pips(DOTS[rank - 1], dot, only))],
  wind: [4, (rank, only) => [
    strokes(WINDS[rank - 1], only ?? INK, 3.6, "translate(9 25) scale(1.12)"),
    corner("ESWN"[rank - 1], RED),
  ]],
  dragon: [3, (rank) => {
    const [colour, width, path] = DRAGONS[rank - 1];
    return strokes(path, colour, width, "translate(7 17) scale(1.15)");
  }],
  flower: [4, (rank) => blossom(rank, 4 + rank, "#c8367c")],
  season: [4, (rank) => blossom(rank, 3 + rank, BLUE)],
}));

// A red tile must differ by more than its colour.
function diamond(place) {
  return svg("path", { d: `M${place}l4.5 4.5-4.5 4.5-4.5-4.5z`, fill: RED });
}

// A face that has no picture here shows its short name.
export function artwork({ short, suit, rank, look }) {
  const [ranks, draw] = SUITS.get(suit) ?? [0];
  const only = look === "red" ? RED : undefined;
  const picture = rank >= 1 && rank <= ranks
    ? draw(rank, only)
    : lettering(short, 30, 50, Math.min(34, 76 / short.length), only ?? INK);
  return svg("svg", { viewBox: "-1.25 0.8 62.5 83.3", "font-family": "system-ui, sans-serif", "text-rendering": "geometricPrecision" },
    picture,
    only && diamond(suit === "characters" ? "10 29" : "30 5"));
}
