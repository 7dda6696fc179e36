title = "Bridges"
players = 1
rules = [[
Cross a triangle of bridges, a row at a time. Step to the left or the right
bridge below you. Each holds with the chance that it shows, in 100.
The list holds goes row by row: 2 bridges, then 3, then 4, and so on.
]]
fields = { "rows", "holds" }

function deal(draw)
  local holds = {}
  for row = 1, 12 do
    for _ = 0, row do
      holds[#holds + 1] = 79 + draw(20)
    end
  end
  return { rows = 12, holds = holds }
end

function moves(at)
  return { "left", "right" }
end

-- A position is only what can still be reached: the smaller triangle below the bridge.
local function below(at, bridge)
  local holds, row_start = {}, 2
  for row = 2, at.rows do
    for i = bridge, bridge + row - 1 do
      holds[#holds + 1] = at.holds[row_start + i]
    end
    row_start = row_start + row + 1
  end
  return { rows = at.rows - 1, holds = holds }
end

function outcomes(at, move)
  local bridge = move == "left" and 1 or 2
  local chance = at.holds[bridge]
  return {
    { weight = chance, to = at.rows == 1 and "win" or below(at, bridge), say = "It holds." },
    { weight = 100 - chance, to = "loss", say = "It breaks!" },
  }
end

function show(at)
  local lines, first = { string.rep(" ", 2 * at.rows) .. "you" }, 1
  for row = 1, at.rows do
    lines[row + 1] = string.rep(" ", 2 * (at.rows - row)) .. table.concat(at.holds, "  ", first, first + row)
    first = first + row + 1
  end
  return table.concat(lines, "\n")
end
