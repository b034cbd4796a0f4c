// The words beside the table.

function row(cells, attributes = {}, tag = "td") {
  return html("tr", attributes, cells.map((cell) => html(tag, {}, cell)));
}

function playerName(match, player) {
  return html("bdi", { class: `p${player}` }, match.players[player]);
}

function showStory(match, hand, step, eyes) {
  // With every player's eyes, "you" would mean nobody.
  const audience = eyes & (eyes - 1) ? PUBLIC : eyes;
  const lines = hand.frames.slice(0, step + 1).flatMap((frame, n) =>
    frame.said.filter(([seenBy]) => seenBy & audience).map(([, text]) => [match.texts[text], n === step]));
  const shown = Math.max(3, lines.filter(([, now]) => now).length);
  fill("story", lines.slice(-shown).map(([text, now]) => html("p", now ? {} : { class: "quiet" }, text)));
}

function showResult(match, result) {
  if (!result) return fill("result");
  return fill("result",
    html("h2", {}, result.summary),
    html("table", {}, result.lines.map((line) => row(line))),
    html("p", { class: "payments" }, result.payments.map((paid, player) =>
      html("span", {}, playerName(match, player), ` ${signed(paid)}`))));
}

function estimatesTable(match, columns, rows) {
  const decimals = columns.map((_, n) => {
    const figures = rows.map((cells) => cells[n + 1] ?? 0);
    if (figures.every(Number.isInteger)) return 0;
    return figures.some((figure) => Math.abs(figure) >= 5) ? 1 : 3;
  });
  return html("div", { class: "scroll" }, html("table", {},
    row(["", ...columns.map((name) => match.texts[name].replaceAll("_", " "))], {}, "th"),
    rows.map(([label, ...figures], place) => row(
      [match.texts[label], ...figures.map((figure, n) => figure?.toFixed(decimals[n]) ?? "")],
      place ? {} : { class: "best" }))));
}

function showChoices(match, frame, eyes) {
  const choices = (frame.choices ?? []).filter(([player]) => (1 << player) & eyes);
  fill("choices", choices.flatMap(([player, bot, label, reasons, columns, rows]) => [
    html("h2", {}, "Next, ", playerName(match, player), ` (${match.texts[bot]}): ${match.texts[label]}`),
    ...reasons.map((reason) => html("p", { class: "quiet" }, match.texts[reason])),
    ...(rows.length ? [estimatesTable(match, columns, rows)] : []),
  ]));
}

function showStandings(match) {
  const { scores } = match.hands.at(-1).tables.at(-1);
  const points = (cell) => (match.tablePoints.length ? [cell] : []);
  const players = match.players.map((_, player) => player).sort((a, b) => match.ranks[a] - match.ranks[b]);
  fill("legend", html("table", {},
    row([match.finished ? "Final standings" : "Standings so far", "Score", ...points("Table points")], {}, "th"),
    players.map((player) => row([
      html("span", {}, `${match.ranks[player]}. `, playerName(match, player)),
      signed(scores[player]),
      ...points(String(Number(match.tablePoints[player]?.toFixed(2)))),
    ]))));
}

function showHands(match, linkTo) {
  fill("hands", html("h2", {}, "Results"), html("table", {}, match.hands.map((hand, n) => {
    const { result } = hand.tables.at(-1);
    const link = html("a", { href: linkTo(n, hand.tables.length - 1) }, `Hand ${n + 1}`);
    return row([result?.summary ?? "Still in play", link]);
  })));
}
